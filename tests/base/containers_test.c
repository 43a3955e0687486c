#include "base/bitset.h"
#include "base/graph.h"
#include "base/map.h"
#include "tests/harness/test.h"

TEST(a_map_keeps_every_value_as_it_grows)
{
    enum {
        KEYS = 5000
    };
    Map map = {0};
    CHECK_INT(map_get(&map, 0), 0);
    for (uint32_t i = 0; i < KEYS; i++)
        *map_at(&map, map_pair(i, 0)) += i + 1;
    for (uint32_t i = 0; i < KEYS; i++) {
        CHECK_INT(map_get(&map, map_pair(i, 0)), i + 1);
        CHECK_INT(map_get(&map, map_pair(i, 1)), 0);
    }
    CHECK_INT(map.count, KEYS);
    map_free(&map);
}

/* The strings are prefixes of one buffer, and the wide keys differ only in their extra bits. */
TEST(a_map_tells_numbers_wide_keys_and_strings_apart)
{
    enum {
        KEYS = 300
    };
    const char *added = test_format("%*s", KEYS, "");
    const char *equal = test_format("%s", added);
    Map map = {0};
    for (uint32_t i = 0; i < KEYS; i++) {
        *map_at(&map, i) = 1000 + i;
        *map_at_wide(&map, 0, i + 1) = 2000 + i;
        *map_at_text(&map, added, i) = 3000 + i;
    }
    for (uint32_t i = 0; i < KEYS; i++) {
        CHECK_INT(map_get(&map, i), 1000 + i);
        CHECK_INT(*map_at_wide(&map, 0, i + 1), 2000 + i);
        CHECK_INT(map_get_text(&map, equal, i), 3000 + i);
    }
    CHECK_INT(map_get_text(&map, "x", 1), 0);
    CHECK_INT(map.count, 3 * KEYS);
    map_free(&map);
}

TEST(a_bit_set_lists_members_on_both_sides_of_a_word_boundary)
{
    static const uint32_t members[] = {191, 0, 64, 5, 63};
    BitSet set = bitset_new(test_arena(), 192);
    for (size_t i = 0; i < sizeof members / sizeof *members; i++)
        bitset_add(&set, members[i]);
    bitset_remove(&set, 5);
    const char *listed = "";
    FOR_EACH_BIT (bit, &set)
        listed = test_format("%s %u", listed, bit);
    CHECK_STRING(listed, " 0 63 64 191");
}

/* Each takes over the blocks that the other has outgrown. */
TEST(vectors_that_grow_in_one_arena_keep_their_own_items)
{
    Numbers fast = {0};
    Numbers slow = {0};
    for (uint32_t i = 0; i < 3000; i++) {
        vec_push_in(test_arena(), fast, i);
        if (i % 3 == 0)
            vec_push_in(test_arena(), slow, i);
    }
    for (uint32_t i = 0; i < 3000; i++) {
        CHECK_INT(fast.items[i], i);
        CHECK_INT(slow.items[i / 3], i - i % 3);
    }
}

enum {
    NODES = 12
};

/* Sets the bits of the nodes that each node reaches, itself included. */
static void find_reach(const Numbers *edges, uint32_t *reach)
{
    for (uint32_t pass = 0; pass <= NODES; pass++) {
        for (uint32_t node = 0; node < NODES; node++) {
            reach[node] |= 1U << node;
            FOR_EACH (to, edges[node])
                reach[node] |= reach[*to];
        }
    }
}

TEST(components_are_the_nodes_that_reach_each_other)
{
    for (uint64_t seed = 0; seed < 300; seed++) {
        test_context("seed %u", (unsigned)seed);
        uint64_t state = seed;
        Numbers edges[NODES] = {0};
        for (uint64_t i = 0; i < seed % 30; i++) {
            uint32_t from = test_random(&state) % NODES;
            vec_push_in(test_arena(), edges[from], test_random(&state) % NODES);
        }
        uint32_t reach[NODES] = {0};
        find_reach(edges, reach);
        uint32_t count = 0;
        const uint32_t *components = graph_components(test_arena(), edges, NODES, &count);
        for (uint32_t a = 0; a < NODES; a++) {
            CHECK(components[a] < count);
            for (uint32_t b = 0; b < NODES; b++) {
                CHECK_INT(components[a] == components[b], reach[a] == reach[b]);
                CHECK(!(reach[a] >> b & 1) || components[b] <= components[a]);
            }
        }
    }
}
