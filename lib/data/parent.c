#include "data/parent.h"

grn_parent grn_parent_make(size_t source, size_t lag)
{
    return grn_parent_at(source, lag);
}

size_t grn_parent_source(grn_parent parent)
{
    return grn_source_of(parent);
}

size_t grn_parent_lag(grn_parent parent)
{
    return grn_lag_of(parent);
}
