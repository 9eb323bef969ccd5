// SPDX-License-Identifier: GPL-2.0
#include "base/map.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"

struct map_node {
	struct map_node *next;
	uint64_t hash;
	uint32_t key_size, value_size;
	uint64_t value[]; /* and then the key */
};

static uint64_t mix(uint64_t hash, uint64_t word)
{
	hash = (hash ^ word) * 0x9e3779b97f4a7c15;
	return hash ^ hash >> 32;
}

static uint64_t hash_bytes(const uint8_t *bytes, size_t size)
{
	uint64_t hash = size, word;

	for (; size >= sizeof(word); size -= sizeof(word), bytes += sizeof(word)) {
		memcpy(&word, bytes, sizeof(word));
		hash = mix(hash, word);
	}
	for (word = 0; size; size--)
		word = word << 8 | *bytes++;
	return mix(hash, word);
}

static struct map_node *node_of(const void *value)
{
	return (struct map_node *)((char *)value - offsetof(struct map_node, value));
}

static char *key_of(struct map_node *node)
{
	return (char *)node->value + node->value_size;
}

static struct map_node **bucket_of(const struct map *map, uint64_t hash)
{
	return &map->buckets[hash & (map->num_buckets - 1)];
}

static void insert(struct map *map, struct map_node *node)
{
	struct map_node **bucket = bucket_of(map, node->hash);

	node->next = *bucket;
	*bucket = node;
}

static void grow(struct map *map)
{
	const struct map old = *map;

	map->num_buckets = old.num_buckets ? 2 * old.num_buckets : 16;
	map->buckets = xcalloc(map->num_buckets, sizeof(*map->buckets));
	for (size_t i = 0; i < old.num_buckets; i++) {
		for (struct map_node *node = old.buckets[i], *next; node; node = next) {
			next = node->next;
			insert(map, node);
		}
	}
	free(old.buckets);
}

void *map_find(const struct map *map, const void *key, size_t key_size)
{
	uint64_t hash = hash_bytes(key, key_size);

	if (!map->count)
		return NULL;
	for (struct map_node *node = *bucket_of(map, hash); node; node = node->next) {
		if (node->hash == hash && node->key_size == key_size &&
		    !memcmp(key_of(node), key, key_size))
			return node->value;
	}
	return NULL;
}

void *map_obtain(struct map *map, const void *key, size_t key_size, size_t value_size)
{
	void *value = map_find(map, key, key_size);
	struct map_node *node;

	if (value)
		return value;
	if (map->count == map->num_buckets)
		grow(map);

	node = xcalloc(1, sizeof(*node) + value_size + key_size);
	node->hash = hash_bytes(key, key_size);
	node->key_size = key_size;
	node->value_size = value_size;
	memcpy(key_of(node), key, key_size);
	insert(map, node);
	map->count++;
	return node->value;
}

void *map_obtain_string(struct map *map, const char *key, size_t value_size)
{
	return map_obtain(map, key, strlen(key) + 1, value_size);
}

const void *map_key(const void *value)
{
	return key_of(node_of(value));
}

void map_remove(struct map *map, void *value)
{
	struct map_node *node = node_of(value);
	struct map_node **link = bucket_of(map, node->hash);

	while (*link != node)
		link = &(*link)->next;
	*link = node->next;
	map->count--;
	free(node);
}

void *map_next(const struct map *map, const void *value)
{
	struct map_node *next = value ? node_of(value)->next : NULL;
	size_t i = value ? bucket_of(map, node_of(value)->hash) - map->buckets + 1 : 0;

	while (!next && i < map->num_buckets)
		next = map->buckets[i++];
	return next ? next->value : NULL;
}

void *map_sorted(const struct map *map, int (*compare)(const void *, const void *))
{
	void **values = xcalloc(map->count, sizeof(*values));

	for (size_t i = 0; i < map->count; i++)
		values[i] = map_next(map, i ? values[i - 1] : NULL);
	qsort(values, map->count, sizeof(*values), compare);
	return values;
}

void map_clear(struct map *map)
{
	for (void *value = map_next(map, NULL), *next; value; value = next) {
		next = map_next(map, value);
		free(node_of(value));
	}
	free(map->buckets);
	*map = (struct map){ 0 };
}
