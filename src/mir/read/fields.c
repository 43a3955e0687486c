/* Typed values from a function's YAML. */
#include "mir/read/reader.h"

#include <ctype.h>
#include <strings.h>

bool field_expect(Reader *reader, const Node *node, NodeKind kind)
{
    static const char *const kinds[] = {"a single value", "a list", "keys with values"};
    if (!node || node->kind == kind || (node->kind == NODE_SCALAR && !*node->text))
        return true;
    return reader_fail(reader, AT_NODE(node), "expected %s", kinds[kind]);
}

bool field_number(Reader *reader, const Node *map, const char *key, uint32_t *number)
{
    const Node *node = tree_find(map, key);
    if (!node)
        return true;
    char *rest = NULL;
    unsigned long long value = strtoull(node->text, &rest, 0);
    if (!isdigit((unsigned char)*node->text) || *rest || value > UINT32_MAX)
        return reader_fail(reader, AT_NODE(node), "'%s' must be a number from 0 to %u", key,
                           UINT32_MAX);
    *number = (uint32_t)value;
    return true;
}

bool field_flag(Reader *reader, const Node *map, const char *key, bool *flag)
{
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "n", "y", NULL};
    const Node *node = tree_find(map, key);
    if (!node)
        return true;
    for (size_t i = 0; words[i]; i++) {
        if (strcasecmp(node->text, words[i]) == 0) {
            *flag = i % 2;
            return true;
        }
    }
    return reader_fail(reader, AT_NODE(node), "'%s' must be true or false", key);
}

bool field_register(Reader *reader, const Node *node, Reg *reg)
{
    if (!field_expect(reader, node, NODE_SCALAR))
        return false;
    if (!node || !*node->text)
        return true;
    Token name = {.text = node->text, .length = (uint32_t)strlen(node->text)};
    if (!reader_register(reader, AT_NODE(node), &name, reg))
        return false;
    return !reg_is_virtual(*reg) ||
           reader_check_mention(reader, AT_NODE(node), function_vreg(reader->fn, *reg), 0);
}

static bool is_among(const char *word, const char *words)
{
    size_t length = strlen(word);
    for (const char *at = words; length && (at = strstr(at + 1, word));)
        if (at[-1] == ' ' && at[length] == ' ')
            return true;
    return false;
}

void field_check_keys(Reader *reader, const Node *map, const char *known)
{
    FOR_CHILDREN (child, map)
        if (child->key && !is_among(child->key->text, known))
            reader_warn(reader, AT_NODE(child->key), "ignoring the unknown key '%s'",
                        child->key->text);
}
