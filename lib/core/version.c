#include <grn/base.h>

const char *grn_version()
{
    return GRN_VERSION;
}
