#include "tests/harness/test.h"

TEST(a_reserved_register_that_a_failure_writes_is_no_longer_constant)
{
    Run run =
        REGSCOPE("trace", "--format=decisions", "tests/target/data/failure_writes_reserved.mir");
    CHECK_STATUS(run, 0);
    CHECK_CONTAINS(run.out, "spill %0 %4\nfail\nspill %2 %6 %7\n");
}
