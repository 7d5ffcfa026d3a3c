/* The stored form of a genome, and its text. docs/formats.md gives the layout. A genome has exactly one form, so
 * equal bytes mean equal genomes. */
#ifndef MG_PACKED_H
#define MG_PACKED_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "core/genome/genes.h"

enum { MG_GENOME_VERSION = 1, MG_MOST_STORED = 255 /* chromosomes, genes in each, and bytes in a name */ };

typedef struct {
  const char *text;
  size_t length;
} MgName;

typedef struct {
  MgName name, tag;
  MgGenes genes;
} MgChromosome;

/* Points into bytes that someone else owns. */
typedef struct {
  MgName species;
  uint32_t fingerprint;
  size_t count;
  MgChromosome chromosomes[MG_MOST_STORED]; /* in the byte order of their names */
} MgGenome;

typedef enum {
  MG_GENOME_SOUND,
  MG_GENOME_FOREIGN, /* not a genome at all */
  MG_GENOME_NEWER,
  MG_GENOME_SHORT,
  MG_GENOME_DAMAGED,
} MgGenomeStatus;

MgGenomeStatus mg_read_genome(MgGenome *genome, const unsigned char *bytes, size_t size);

/* Whether a genome is of the model's species, with just its chromosomes and at least their genes. */
bool mg_genome_fits(const MgGenome *genome, const MgGenome *model);

size_t mg_genome_size(const MgGenome *genome);
/* Sorts the chromosomes first. `bytes` needs room for mg_genome_size. */
void mg_write_genome(unsigned char *bytes, MgGenome *genome);

/* URL-safe Base64 (RFC 4648, section 5) with no padding. `text` needs room for mg_code_length. */
static inline size_t mg_code_length(size_t size) { return (size * 4 + 2) / 3; }
void mg_write_code(char *text, const unsigned char *bytes, size_t size);
/* `bytes` needs room for `length`. False for a foreign character, and for an ending that no bytes would give. */
bool mg_read_code(unsigned char *bytes, size_t *size, const char *text, size_t length);

#endif
