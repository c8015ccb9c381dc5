"""
Gene regulatory networks from expression time series, through libgrn.

The system's loader finds the library, unless the environment variable `GRN_LIBRARY` gives its path.
"""
module GRN

export infer, evaluate, simulate, write_network, Scorer, GRNError

include("library.jl")
include("catalog.jl")
include("session.jl")
include("tables.jl")
include("scorer.jl")
include("options.jl")
include("calls.jl")

function __init__()
    global libgrn = get(ENV, "GRN_LIBRARY", "libgrn.so.1")
end

# Compiles the commonest calls when the package is installed, and not at their first use.
precompile(infer, (String,))
precompile(infer, (Matrix{Float64},))

end
