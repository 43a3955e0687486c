(opcode) @opcode
(physical) @physical
(modifier) @keyword
(number) @number
[(label) (block)] @block
(word) @symbol
(comment) @comment
