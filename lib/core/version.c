#include <grn/base.h>

const char *grn_version(void)
{
    return GRN_VERSION;
}
