(opcode) @opcode
(virtual) @virtual
(physical) @physical
[(class) (subregister)] @class
[(flags) (word) "successors:" "liveins:"] @keyword
(number) @number
[(label) (block)] @block
(stack_object) @stack
[(symbol) (reference) (mask) (asm_flag)] @symbol
(memory) @memory
[(comment) (remark)] @comment
