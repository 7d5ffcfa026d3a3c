#include "core/genome/packed.h"

#include <libdeflate.h>
#include <string.h>

/* With a version below 16 after it, this byte makes every code start with "mg". No UTF-8 text starts with it. */
enum { MAGIC = 0x9a, LAST_VERSION = 15, WORD_SIZE = 4 };

static uint32_t read_32(const unsigned char *bytes) { return mg_read_16(bytes) + 65536U * mg_read_16(bytes + 2); }

static bool name_before(MgName a, MgName b) {
  int order = memcmp(a.text, b.text, a.length < b.length ? a.length : b.length);
  return order != 0 ? order < 0 : a.length < b.length;
}

/* Reading */

typedef struct {
  const unsigned char *next;
  size_t left;
} Reader;

/* NULL when the bytes run out. */
static const unsigned char *take(Reader *reader, size_t size) {
  if (size > reader->left) return NULL;
  reader->next += size;
  reader->left -= size;
  return reader->next - size;
}

/* A byte that counts items, and then the items. */
static const unsigned char *take_counted(Reader *reader, size_t *count, size_t item_size) {
  const unsigned char *head = take(reader, 1);
  if (!head) return NULL;
  *count = *head;
  return take(reader, *count * item_size);
}

static bool take_name(Reader *reader, MgName *name) {
  name->text = (const char *)take_counted(reader, &name->length, 1);
  return name->text != NULL;
}

static bool take_genome(Reader *reader, MgGenome *genome) {
  const unsigned char *head = take_name(reader, &genome->species) ? take(reader, WORD_SIZE + 1) : NULL;
  if (!head) return false;
  genome->fingerprint = read_32(head);
  genome->count = head[WORD_SIZE];
  for (size_t i = 0; i < genome->count; i++) {
    MgChromosome *chromosome = &genome->chromosomes[i];
    if (!take_name(reader, &chromosome->name) || !take_name(reader, &chromosome->tag)) return false;
    chromosome->genes.bytes = take_counted(reader, &chromosome->genes.count, MG_GENE_SIZE);
    if (!chromosome->genes.bytes) return false;
  }
  return true;
}

static bool are_in_order(MgGenes genes) {
  for (size_t i = 1; i < genes.count; i++) {
    if (mg_read_16(genes.bytes + (i - 1) * MG_GENE_SIZE) >= mg_read_16(genes.bytes + i * MG_GENE_SIZE)) return false;
  }
  return true;
}

static bool is_in_order(const MgGenome *genome) {
  for (size_t i = 0; i < genome->count; i++) {
    if (i > 0 && !name_before(genome->chromosomes[i - 1].name, genome->chromosomes[i].name)) return false;
    if (!are_in_order(genome->chromosomes[i].genes)) return false;
  }
  return true;
}

MgGenomeStatus mg_read_genome(MgGenome *genome, const unsigned char *bytes, size_t size) {
  if (size == 0 || bytes[0] != MAGIC) return MG_GENOME_FOREIGN;
  if (size < 2 + WORD_SIZE) return MG_GENOME_SHORT;
  if (bytes[1] > LAST_VERSION) return MG_GENOME_FOREIGN;
  /* Every version ends in this checksum, which tells a later format from a damaged version byte. */
  bool is_whole = libdeflate_crc32(0, bytes, size - WORD_SIZE) == read_32(bytes + size - WORD_SIZE);
  if (bytes[1] != MG_GENOME_VERSION) return is_whole && bytes[1] != 0 ? MG_GENOME_NEWER : MG_GENOME_DAMAGED;

  Reader reader = {bytes + 2, size - 2 - WORD_SIZE};
  if (!take_genome(&reader, genome)) return MG_GENOME_SHORT;
  return is_whole && reader.left == 0 && is_in_order(genome) ? MG_GENOME_SOUND : MG_GENOME_DAMAGED;
}

static bool is_same_name(MgName a, MgName b) { return a.length == b.length && memcmp(a.text, b.text, a.length) == 0; }

bool mg_genome_fits(const MgGenome *genome, const MgGenome *model) {
  if (!is_same_name(genome->species, model->species) || genome->count != model->count) return false;
  for (size_t i = 0; i < model->count; i++) {
    const MgChromosome *own = &genome->chromosomes[i], *wanted = &model->chromosomes[i];
    if (!is_same_name(own->name, wanted->name) || !mg_has_genes(own->genes, wanted->genes)) return false;
  }
  return true;
}

/* Writing */

size_t mg_genome_size(const MgGenome *genome) {
  size_t size = 2 + 1 + genome->species.length + WORD_SIZE + 1 + WORD_SIZE;
  for (size_t i = 0; i < genome->count; i++) {
    const MgChromosome *chromosome = &genome->chromosomes[i];
    size += 3 + chromosome->name.length + chromosome->tag.length + chromosome->genes.count * MG_GENE_SIZE;
  }
  return size;
}

static unsigned char *put_counted(unsigned char *end, const void *items, size_t count, size_t item_size) {
  *end = (unsigned char)count;
  memcpy(end + 1, items, count * item_size);
  return end + 1 + count * item_size;
}

static unsigned char *put_32(unsigned char *end, uint32_t word) {
  for (unsigned i = 0; i < WORD_SIZE; i++) *end++ = (unsigned char)(word >> (8 * i));
  return end;
}

/* By insertion, since they are few and mostly in order. */
static void sort_chromosomes(MgGenome *genome) {
  for (size_t i = 1; i < genome->count; i++) {
    MgChromosome moving = genome->chromosomes[i];
    size_t place = i;
    for (; place > 0 && name_before(moving.name, genome->chromosomes[place - 1].name); place--) {
      genome->chromosomes[place] = genome->chromosomes[place - 1];
    }
    genome->chromosomes[place] = moving;
  }
}

void mg_write_genome(unsigned char *bytes, MgGenome *genome) {
  sort_chromosomes(genome);
  bytes[0] = MAGIC;
  bytes[1] = MG_GENOME_VERSION;
  unsigned char *end = put_counted(bytes + 2, genome->species.text, genome->species.length, 1);
  end = put_32(end, genome->fingerprint);
  *end++ = (unsigned char)genome->count;
  for (size_t i = 0; i < genome->count; i++) {
    const MgChromosome *chromosome = &genome->chromosomes[i];
    end = put_counted(end, chromosome->name.text, chromosome->name.length, 1);
    end = put_counted(end, chromosome->tag.text, chromosome->tag.length, 1);
    end = put_counted(end, chromosome->genes.bytes, chromosome->genes.count, MG_GENE_SIZE);
  }
  put_32(end, libdeflate_crc32(0, bytes, (size_t)(end - bytes)));
}

/* Text */

static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

void mg_write_code(char *text, const unsigned char *bytes, size_t size) {
  unsigned bits = 0, held = 0;
  for (size_t i = 0; i < size; i++) {
    bits = (bits << 8U) | bytes[i];
    for (held += 8; held >= 6; held -= 6) *text++ = DIGITS[(bits >> (held - 6)) & 63U];
  }
  if (held > 0) *text = DIGITS[(bits << (6 - held)) & 63U];
}

bool mg_read_code(unsigned char *bytes, size_t *size, const char *text, size_t length) {
  unsigned char ranks[256] = {0}; /* each digit's value, plus 1 */
  for (unsigned i = 0; i < sizeof DIGITS - 1; i++) ranks[(unsigned char)DIGITS[i]] = (unsigned char)(i + 1);

  unsigned bits = 0, held = 0;
  *size = 0;
  for (size_t i = 0; i < length; i++) {
    unsigned rank = ranks[(unsigned char)text[i]];
    if (rank == 0) return false;
    bits = (bits << 6U) | (rank - 1);
    held += 6;
    if (held >= 8) {
      held -= 8;
      bytes[(*size)++] = (unsigned char)(bits >> held);
    }
  }
  return held < 6 && (bits & ((1U << held) - 1)) == 0;
}
