/* The `registers:` table, which fixes LLVM's numbering: a register is numbered when it is first
 * met, be it as an entry or as another entry's `preferred-register`. */
#include "mir/read/reader.h"

typedef struct {
    Place place;
    const char *id;
    Token class_name;
    Token preferred; /* maybe empty */
    bool wwm;
} Declaration;

static bool declare(Reader *reader, const Declaration *declaration)
{
    Place place = declaration->place;
    uint32_t label = 0;
    if (!reader_label(reader, place, declaration->id, &label))
        return false;
    Vreg *vreg = reader_numbered_vreg(reader, label);
    if (vreg->rc || vreg->generic)
        return reader_fail(reader, place, "%%%u is declared twice", label);
    vreg->wwm = declaration->wwm;
    if (!reader_set_class(reader, place, vreg, &declaration->class_name))
        return false;
    Reg hint = REG_NONE;
    if (declaration->preferred.length &&
        !reader_register(reader, place, &declaration->preferred, &hint))
        return false;
    if (hint)
        vec_push_in(&reader->fn->arena, vreg->hints, hint);
    return !reg_is_virtual(hint) ||
           reader_check_mention(reader, place, function_vreg(reader->fn, hint), 0);
}

static Token token_of(const Node *node)
{
    const char *text = node ? node->text : "";
    return (Token){.text = text, .length = (uint32_t)strlen(text)};
}

/* A parent is older than its products, which also rules out a cycle. */
static bool link_to_parent(Reader *reader, const Node *id, const Node *split_from)
{
    uint32_t label = 0;
    uint32_t parent = 0;
    if (!split_from || !*split_from->text)
        return true;
    if (*split_from->text != '%')
        return reader_fail(reader, AT_NODE(split_from), "expected a virtual register");
    if (!reader_label(reader, AT_NODE(id), id->text, &label) ||
        !reader_label(reader, AT_NODE(split_from), split_from->text + 1, &parent))
        return false;
    Vreg *vreg = reader_numbered_vreg(reader, label);
    uint32_t index = names_find(&reader->vregs, name_of_number(parent));
    if (index < vreg_index(vreg->reg))
        vreg->parent = reader->fn->vregs.items[index]->reg;
    else
        reader_warn(reader, AT_NODE(split_from),
                    "ignoring split-from, since %%%u is not declared before %%%u", parent, label);
    return true;
}

static bool declare_entry(Reader *reader, const Node *entry)
{
    const Node *id = tree_find(entry, "id");
    const Node *class_name = tree_find(entry, "class");
    const Node *flags = tree_find(entry, "flags");
    if (!id || !class_name)
        return reader_fail(reader, AT_NODE(entry), "a register needs an 'id' and a 'class'");
    if (!field_expect(reader, flags, NODE_LIST))
        return false;
    field_check_keys(reader, entry, " id class preferred-register flags split-from ");
    Declaration declaration = {AT_NODE(entry), id->text, token_of(class_name),
                               token_of(tree_find(entry, "preferred-register")), false};
    FOR_CHILDREN (flag, flags) {
        if (strcmp(flag->text, "WWM_REG") == 0)
            declaration.wwm = true;
        else
            reader_warn(reader, AT_NODE(flag), "ignoring the unknown flag '%s'", flag->text);
    }
    return declare(reader, &declaration) &&
           link_to_parent(reader, id, tree_find(entry, "split-from"));
}

/* In `pattern` a space stands for any run of spaces and newlines. */
static bool skip(const char **at, const char *pattern)
{
    const char *text = *at;
    for (; *pattern; pattern++) {
        if (*pattern != ' ' && *text++ != *pattern)
            return false;
        while (*pattern == ' ' && (*text == ' ' || *text == '\n'))
            text++;
    }
    *at = text;
    return true;
}

static Token take_name(const char **at)
{
    const char *start = *at;
    while ((**at >= 'a' && **at <= 'z') || (**at >= '0' && **at <= '9') || **at == '_' ||
           **at == '%' || **at == '$')
        ++*at;
    return (Token){.text = start, .length = (uint32_t)(*at - start)};
}

/* An entry exactly as llc writes it. The table is nearly half of a large file, and libyaml would
 * take longer over it than the allocator takes over the function. */
static bool match_llc_entry(const char **at, Declaration *declaration)
{
    if (!skip(at, " - { id: "))
        return false;
    *declaration = (Declaration){.place = AT(*at), .id = *at};
    take_name(at);
    if (!skip(at, ", class: "))
        return false;
    declaration->class_name = take_name(at);
    if (!skip(at, ", preferred-register: '"))
        return false;
    declaration->preferred = take_name(at);
    return skip(at, "' }\n") || skip(at, "', flags: [ ] }\n");
}

bool read_register_table(Reader *reader, Lines section)
{
    const char *at = section.start;
    bool started = skip(&at, "registers:\n");
    Lines line;
    for (Declaration declaration; started;) {
        while (section.start < at && lines_take(&section, &line))
            ;
        if (!match_llc_entry(&at, &declaration) || at > section.end)
            break;
        if (!declare(reader, &declaration))
            return false;
    }
    const Node *rest =
        tree_read(&reader->fn->arena, &reader->module->source, section, reader->diag);
    if (!rest)
        return false;
    const Node *list = started ? rest : rest->first;
    if (!field_expect(reader, list, NODE_LIST))
        return false;
    FOR_CHILDREN (entry, list)
        if (!declare_entry(reader, entry))
            return false;
    return true;
}
