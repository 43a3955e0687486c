#include "cli/json.h"

#include "mir/print/print.h"

#include <math.h>

json_t *json_document(const Options *options)
{
    return json_pack("{si ss}", "version", JSON_FORMAT_VERSION, "command", options->command->name);
}

static int collect(const char *bytes, size_t size, void *text)
{
    text_add_bytes(text, bytes, size);
    return 0;
}

void output_json(json_t *document)
{
    /* Nine digits give back any float. */
    const size_t flags = JSON_INDENT(2) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(9);
    Text text = {0};
    json_dump_callback(document, collect, &text, flags);
    json_decref(document);
    text_add(&text, "\n");
    output_raw(&text);
    text_free(&text);
}

json_t *json_text(const char *string)
{
    if (!string)
        return json_null();
    json_t *value = json_string(string);
    if (value)
        return value;
    Text printable = {0};
    add_name(&printable, string);
    value = json_string(text_string(&printable));
    text_free(&printable);
    return value;
}

json_t *json_float(double number)
{
    return isfinite(number) ? json_real(number) : json_null();
}

json_t *json_register(const Function *fn, Reg reg)
{
    return reg == REG_NONE ? json_null() : json_text(reg_name(fn, reg).text);
}

json_t *json_instruction(const Function *fn, const Instr *instr)
{
    if (!instr)
        return json_null();
    Text text = {0};
    print_instr(&text, fn, instr, PRINT_BRIEF);
    json_t *value = json_text(text_string(&text));
    text_free(&text);
    return value;
}

json_t *json_by_bank(const uint32_t counts[BANK_COUNT])
{
    return json_pack("{si si si}", "sgpr", counts[BANK_SGPR], "vgpr", counts[BANK_VGPR], "agpr",
                     counts[BANK_AGPR]);
}

json_t *json_function(const Function *fn)
{
    return json_pack("{so ss si so}", "name", json_text(fn->name), "cpu", fn->subtarget.cpu,
                     "wave_size", fn->subtarget.wave_size, "budget",
                     json_by_bank(fn->budget.registers));
}

Status visit_file_as_json(const Options *options, Visitor visitor)
{
    const char *path = options->operands.items[0];
    Module *module = open_module(options, path);
    if (!module)
        return STATUS_BAD;
    json_t *functions = json_array();
    Status status = visit_functions(options, module, visitor, functions);
    module_free(module);
    json_t *document = json_document(options);
    json_object_set_new(document, "file", json_text(path));
    json_object_set_new(document, "functions", functions);
    output_json(document);
    return status;
}
