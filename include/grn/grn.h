/* libgrn infers gene regulatory networks from expression time series. The rules that hold for the
 * whole API are in base.h. */
#ifndef GRN_GRN_H
#define GRN_GRN_H

#include <grn/base.h>
#include <grn/bytes.h>
#include <grn/catalog.h>
#include <grn/cluster.h>
#include <grn/confidence.h>
#include <grn/dataset.h>
#include <grn/discretizer.h>
#include <grn/enrich.h>
#include <grn/evaluate.h>
#include <grn/filter.h>
#include <grn/infer.h>
#include <grn/io.h>
#include <grn/lag.h>
#include <grn/matrix.h>
#include <grn/measure.h>
#include <grn/network.h>
#include <grn/options.h>
#include <grn/posterior.h>
#include <grn/prepare.h>
#include <grn/problem.h>
#include <grn/report.h>
#include <grn/score_table.h>
#include <grn/scorer.h>
#include <grn/search.h>
#include <grn/simulate.h>
#include <grn/study.h>
#include <grn/table.h>
#include <grn/topology.h>

#endif
