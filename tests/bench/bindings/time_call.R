# Times grn_infer from a data frame to a data frame: time_call.R DATA [NAME=VALUE...]
words <- commandArgs(trailingOnly = TRUE)
data <- read.delim(words[1], row.names = 1, check.names = FALSE)
settings <- c(structure(sub(".*=", "", words[-1]), names = sub("=.*", "", words[-1])))
arguments <- c(list(data, quiet = TRUE), as.list(settings))

# The clock counts milliseconds, so quick calls are timed in runs.
cpu_seconds <- function(calls) {
  spent <- system.time(for (call in seq_len(calls)) do.call(grn::grn_infer, arguments), FALSE)
  (spent[["user.self"]] + spent[["sys.self"]]) / calls
}
calls <- ceiling(0.1 / max(cpu_seconds(3), 0.001))
cat(min(replicate(3, cpu_seconds(calls))), "\n")
