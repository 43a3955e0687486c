/* Questions about the function at the current step, answered from its state alone. */
#ifndef REGSCOPE_TRACE_QUERY_H
#define REGSCOPE_TRACE_QUERY_H

#include "trace/trace.h"

/* Replaces `queue`, a heap vector, with the queued registers, next first. */
void query_queue(const Function *fn, Regs *queue);

typedef enum {
    OBSTACLE_CLASS,    /* the register is not in the class */
    OBSTACLE_RESERVED, /* see reserved_for */
    OBSTACLE_STRESS,   /* --stress-regalloc cuts it from the order */
    OBSTACLE_CALL,     /* a call at `at` clobbers it */
    OBSTACLE_FIXED,    /* the code itself keeps a value in `reg`, a physical register, at `at` */
    OBSTACLE_VIRTUAL,  /* virtual register `reg` is there, first at `at` */
} ObstacleKind;

typedef struct {
    ObstacleKind kind;
    Reg reg;
    Slot at;
} Obstacle;

typedef VEC(Obstacle) Obstacles;

/* Replaces `obstacles`, a heap vector, with all that keeps `reg` out of `phys`. */
void query_obstacles(const Function *fn, Reg reg, Reg phys, Obstacles *obstacles);

#endif
