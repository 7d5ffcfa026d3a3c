/* Drawing and crossing the genes of one chromosome. Packed genes stand in the order of their keys, four bytes each:
 * the key, then a decimal code or the key of a choice, both little-endian. Each draw is keyed by its gene. */
#ifndef MG_GENES_H
#define MG_GENES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MG_GENE_SIZE = 4 };

typedef struct {
  const unsigned char *bytes;
  size_t count;
} MgGenes;

typedef enum { MG_GENE_NUMBER, MG_GENE_INTEGER, MG_GENE_ANGLE, MG_GENE_CHOICE } MgGeneKind;

/* All four ends are values that a decimal code holds. */
typedef struct {
  uint16_t key;
  MgGeneKind kind;
  double low, high; /* the hard bounds; an angle's are a turn apart */
  double from, to;  /* the range; an angle's may wrap, and a choice's are indices into the recipe's choices */
} MgGeneRule;

/* How a tag draws each gene. */
typedef struct {
  MgGeneRule *rules; /* in the order of their keys */
  size_t count;
  uint16_t *choices;
} MgRecipe;

static inline uint16_t mg_read_16(const unsigned char *bytes) { return (uint16_t)(bytes[0] + 256U * bytes[1]); }

/* Whether every key of `wanted` is among `genes`. */
bool mg_has_genes(MgGenes genes, MgGenes wanted);

/* Writes the genes of `kept`, and draws those of the recipe that it lacks. Wildness, from 0 to 1, is the share of the
 * way to a hard bound that a value may be pushed. `result` needs room for both; returns its count. */
size_t mg_draw_genes(unsigned char *result, const MgRecipe *recipe, MgGenes kept, uint64_t key, double wildness);

typedef enum {
  MG_CROSS_PICK,   /* each gene comes from either parent */
  MG_CROSS_BLEND,  /* each number lies somewhere between the two */
  MG_CROSS_TOWARD, /* each number lies `amount` of the way to the other's */
} MgCrossing;

/* Writes the genes of `own`, crossed with those that `other` has too. Choices and unknown genes do not blend. */
void mg_cross_genes(unsigned char *result, const MgRecipe *recipe, MgGenes own, MgGenes other, MgCrossing crossing,
                    uint64_t key, double amount);

#endif
