/* A cluster within this process. */
#ifndef GRN_TESTS_LOOPBACK_H
#define GRN_TESTS_LOOPBACK_H

#include <grn/grn.h>

/* A grn_batch_callback. It answers the last task first, and replaces its agent at every other task,
 * as if workers died. `task_count` is a size_t, to which it adds. */
grn_status run_on_loopback(void *task_count, grn_batch *batch, grn_error **error);

#endif
