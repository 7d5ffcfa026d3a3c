#include "core/genome/genes.h"

#include <math.h>

#include "core/base/random.h"
#include "core/genome/decimal.h"

static const double TURN = 360;

static uint16_t key_at(MgGenes genes, size_t index) { return mg_read_16(genes.bytes + index * MG_GENE_SIZE); }
static uint16_t bits_at(MgGenes genes, size_t index) { return mg_read_16(genes.bytes + index * MG_GENE_SIZE + 2); }

static void write_gene(unsigned char *genes, size_t index, uint16_t key, uint16_t bits) {
  unsigned char *gene = genes + index * MG_GENE_SIZE;
  gene[0] = (unsigned char)key;
  gene[1] = (unsigned char)(key >> 8U);
  gene[2] = (unsigned char)bits;
  gene[3] = (unsigned char)(bits >> 8U);
}

bool mg_has_genes(MgGenes genes, MgGenes wanted) {
  size_t found = 0;
  for (size_t i = 0; i < genes.count && found < wanted.count; i++) found += key_at(genes, i) == key_at(wanted, found);
  return found == wanted.count;
}

/* Rounding is monotonic and the ends of a range are storable, so a value inside its range stays there. */
static uint16_t store(const MgGeneRule *rule, double value) {
  if (rule->kind == MG_GENE_INTEGER) value = floor(value + 0.5);
  if (rule->kind == MG_GENE_ANGLE) {
    value -= TURN * floor((value - rule->low) / TURN);
    if (mg_decimal_value(mg_decimal_nearest(value)) >= rule->high) value = rule->low;
  }
  return (uint16_t)mg_decimal_nearest(value);
}

static uint16_t draw_gene(const MgRecipe *recipe, const MgGeneRule *rule, uint64_t stream, double wildness) {
  double span = rule->to - rule->from;
  if (rule->kind == MG_GENE_ANGLE && span < 0) span += TURN;
  bool is_counted = rule->kind == MG_GENE_INTEGER || rule->kind == MG_GENE_CHOICE;
  double unit = mg_next_unit(&stream);
  double value = rule->from + (is_counted ? floor((span + 1) * unit) : span * unit);
  if (rule->kind == MG_GENE_CHOICE) return recipe->choices[(size_t)value];

  /* Cubed, so that most genes stray a little and the tag stays recognisable. */
  double lean = 2 * mg_next_unit(&stream) - 1;
  double room = lean < 0 ? value - rule->low : rule->high - value;
  if (rule->kind == MG_GENE_ANGLE) room = (TURN - span) / 2;
  return store(rule, value + wildness * lean * lean * lean * room);
}

size_t mg_draw_genes(unsigned char *result, const MgRecipe *recipe, MgGenes kept, uint64_t key, double wildness) {
  size_t count = 0, next_rule = 0, next_kept = 0;
  while (next_rule < recipe->count || next_kept < kept.count) {
    const MgGeneRule *rule = next_rule < recipe->count ? &recipe->rules[next_rule] : NULL;
    if (rule && (next_kept == kept.count || rule->key < key_at(kept, next_kept))) {
      write_gene(result, count++, rule->key, draw_gene(recipe, rule, mg_key_at(key, rule->key), wildness));
      next_rule++;
    } else {
      if (rule && rule->key == key_at(kept, next_kept)) next_rule++;
      write_gene(result, count++, key_at(kept, next_kept), bits_at(kept, next_kept));
      next_kept++;
    }
  }
  return count;
}

/* Angles go the short way round. */
static uint16_t blend(const MgGeneRule *rule, uint16_t own, uint16_t other, double amount) {
  if (!rule || rule->kind == MG_GENE_CHOICE || own == other || amount == 0) return own;
  double from = mg_decimal_value((int16_t)own), span = mg_decimal_value((int16_t)other) - from;
  if (rule->kind == MG_GENE_ANGLE) span -= TURN * floor(span / TURN + 0.5);
  return store(rule, from + span * amount);
}

void mg_cross_genes(unsigned char *result, const MgRecipe *recipe, MgGenes own, MgGenes other, MgCrossing crossing,
                    uint64_t key, double amount) {
  size_t match = 0, next_rule = 0;
  for (size_t i = 0; i < own.count; i++) {
    uint16_t gene = key_at(own, i), bits = bits_at(own, i);
    while (match < other.count && key_at(other, match) < gene) match++;
    while (next_rule < recipe->count && recipe->rules[next_rule].key < gene) next_rule++;
    if (match < other.count && key_at(other, match) == gene) {
      bool is_known = next_rule < recipe->count && recipe->rules[next_rule].key == gene;
      const MgGeneRule *rule = is_known ? &recipe->rules[next_rule] : NULL;
      double unit = mg_key_unit(mg_key_at(key, gene));
      if (crossing == MG_CROSS_PICK) {
        bits = unit < 0.5 ? bits : bits_at(other, match);
      } else {
        bits = blend(rule, bits, bits_at(other, match), crossing == MG_CROSS_BLEND ? unit : amount);
      }
    }
    write_gene(result, i, gene, bits);
  }
}
