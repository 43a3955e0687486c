/* The parts of a function's YAML that allocation passes on as they were read. */
#include "base/memory.h"
#include "mir/print/internal.h"

enum {
    KEY_WIDTH = 16
};

void print_key(Text *out, int indent, const char *key)
{
    text_format(out, "%*s%s:%*s", indent, "", key, MAX(KEY_WIDTH - (int)strlen(key), 1), "");
}

/* The code of the control character that starts here, or 0. Those above 0x7F take two bytes. */
static unsigned control_at(const char *text)
{
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] == 0xC2 && bytes[1] >= 0x80 && bytes[1] < 0xA0)
        return bytes[1];
    return bytes[0] < ' ' || bytes[0] == 0x7F ? bytes[0] : 0;
}

static bool needs_escapes(const char *text)
{
    for (; *text; text++)
        if (control_at(text))
            return true;
    return false;
}

static void print_quoted(Text *out, const char *text)
{
    const char *quote = needs_escapes(text) ? "\"" : "'";
    text_add(out, quote);
    for (; *text; text++) {
        unsigned control = control_at(text);
        text += control > 0x7F;
        if (control || (*quote == '"' && (*text == '"' || *text == '\\')))
            text_format(out, "\\x%02X", (unsigned char)*text);
        else if (*text == *quote)
            text_add(out, "''");
        else
            text_add_bytes(out, text, 1);
    }
    text_add(out, quote);
}

void print_node_value(Text *out, const Node *node)
{
    Reg named = node->kind == NODE_SCALAR && node->text[0] == '$'
                    ? phys_by_name(node->text + 1, strlen(node->text + 1))
                    : REG_NONE;
    if (named) { /* LLVM 22 cannot read the short name of a tuple */
        print_quoted(out, phys_name(named).text);
        return;
    }
    if (node->kind == NODE_SCALAR) {
        if (node->quoted || needs_escapes(node->text))
            print_quoted(out, node->text);
        else
            text_add(out, node->text);
        return;
    }
    text_add(out, node->kind == NODE_LIST ? "[" : "{");
    FOR_CHILDREN (child, node) {
        text_add(out, " ");
        if (child->key) {
            print_node_value(out, child->key);
            text_add(out, ": ");
        }
        print_node_value(out, child);
        text_add(out, child->next ? "," : " ");
    }
    text_add(out, node->kind == NODE_LIST ? "]" : "}");
}

void print_node(Text *out, int indent, const Node *node)
{
    if (node->kind == NODE_SCALAR || node->flow) {
        print_key(out, indent, node->key->text);
        print_node_value(out, node);
        text_add(out, "\n");
        return;
    }
    text_format(out, "%*s%s:\n", indent, "", node->key->text);
    FOR_CHILDREN (child, node) {
        if (child->key) {
            print_node(out, indent + 2, child);
        } else {
            text_format(out, "%*s- ", indent + 2, "");
            print_node_value(out, child);
            text_add(out, "\n");
        }
    }
}
