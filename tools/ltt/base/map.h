/* SPDX-License-Identifier: GPL-2.0 */
/* A hash table from strings of bytes to values that it allocates, and that never move. */
#ifndef LTT_MAP_H
#define LTT_MAP_H

#include <stddef.h>

/* Zeroed, it is empty. */
struct map {
	struct map_node **buckets;
	size_t num_buckets;
	size_t count;
};

/* Returns NULL if there is none. */
void *map_find(const struct map *map, const void *key, size_t key_size);
/* Finds the value, or adds a zeroed one. */
void *map_obtain(struct map *map, const void *key, size_t key_size, size_t value_size);
/* The same for a string as the key. map_key() then gives a copy of it that lasts. */
void *map_obtain_string(struct map *map, const char *key, size_t value_size);
const void *map_key(const void *value);
void map_remove(struct map *map, void *value);

/* The value after @value, in no useful order. NULL comes before the first and after the last. */
void *map_next(const struct map *map, const void *value);
/* An array of pointers to all the values, as qsort() with @compare leaves it. Free it. */
void *map_sorted(const struct map *map, int (*compare)(const void *, const void *));

/* To remove values on the way, fetch the next one first. */
#define map_for_each(value, map) \
	for (value = map_next(map, NULL); value; value = map_next(map, value))

void map_clear(struct map *map);

#endif
