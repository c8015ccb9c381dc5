# In the order of their numbers in the library.
option_types <- c(
  "flag", "integer", "real", "text", "names", "genes", "dataset", "network", "part", "table"
)

grn_components <- function(kind = NULL) {
  entries <- Filter(function(entry) is.null(kind) || entry$kind %in% kind, .Call(c_list_catalog))
  field <- function(name) vapply(entries, `[[`, "", name)
  data.frame(kind = field("kind"), name = field("name"), help = field("help"))
}

grn_options <- function(component = NULL) {
  entries <- Filter(
    function(entry) is.null(component) || entry$name %in% component,
    .Call(c_list_catalog)
  )
  gather <- function(name) do.call(c, lapply(entries, `[[`, name))
  field <- function(index) vapply(gather("options"), `[`, "", index)
  name <- chartr("-", "_", field(1))
  data.frame(
    component = rep(gather("name"), lengths(lapply(entries, `[[`, "types"))),
    name = name,
    type = option_types[gather("types")],
    default = replace(field(2), name == "threads", "all CPUs"),
    choices = field(3),
    help = field(4)
  )
}

known <- new.env()

.onLoad <- function(...) { # nolint: object_name_linter. R names this hook.
  options <- grn_options()
  known$types <- structure(options$type, names = chartr("_", "-", options$name))
}
