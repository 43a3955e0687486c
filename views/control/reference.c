#include "views/control/reference.h"

#include "views/control/commands.h"

void write_key_reference(const ReferenceWriter *writer)
{
    Text keys = {0};
    for (const Binding *binding = bindings; binding < bindings + binding_count; binding++) {
        if (binding->group)
            writer->heading(writer->context, binding->group);
        text_clear(&keys);
        binding_describe_keys(&keys, binding);
        if (binding->description)
            writer->entry(writer->context, text_string(&keys), binding->description);
    }
    writer->heading(writer->context, "Commands");
    for (size_t i = 0; i < prompt_command_count; i++) {
        const PromptCommand *command = &prompt_commands[i];
        text_clear(&keys);
        text_format(&keys, ":%s%s%s", command->name, *command->operand ? " " : "",
                    command->operand);
        writer->entry(writer->context, text_string(&keys), command->description);
    }
    text_free(&keys);
}
