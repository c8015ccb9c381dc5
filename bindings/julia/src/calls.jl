function arc_columns(network::Handle)
    count = @read Csize_t grn_network_arc_count network
    column(type) = Vector{type}(undef, count)
    regulators, targets, lags, signs, weight, delays, directed =
        column.((Csize_t, Csize_t, Int32, Int32, Float64, Float64, Int32))
    @ccall libgrn.grn_network_copy_arcs(
        network::Handle,
        regulators::Ptr{Csize_t},
        targets::Ptr{Csize_t},
        lags::Ptr{Int32},
        signs::Ptr{Int32},
        weight::Ptr{Float64},
        delays::Ptr{Float64},
        directed::Ptr{Int32},
    )::Cvoid
    genes = gene_names(network)
    (;
        regulator=genes[regulators .+ 1],
        target=genes[targets .+ 1],
        lag=Union{Int,Missing}[lag == LAG_NONE ? missing : lag for lag in lags],
        sign=Vector{Int}(signs),
        weight,
        delay=Union{Float64,Missing}[isnan(delay) ? missing : delay for delay in delays],
        directed=Vector{Bool}(directed),
    )
end

gene_names(network::Handle) = String[
    text(@read Cstring grn_network_gene_name network gene) for
    gene in indices(@read Csize_t grn_network_gene_count network)
]

"""
    infer(data; quiet=false, progress=nothing, options...)

Infers a network, as a column table with one arc a row, strongest first: `regulator`, `target`,
`lag`, `sign`, `weight`, `delay` and `directed`.

`data` is a path, a matrix, or named columns (a named tuple, a `DataFrame`, a vector of pairs), or a
vector of paths or of tables as further series. A table is understood as its file would be, and a
note says how. A matrix has no labels, so its genes are in columns unless `genes_in="rows"`.

[`GRN.options`](@ref) lists the options. Where the command takes a file, give a path, a table or a
vector of genes; `score` may be a [`Scorer`](@ref). Notes are logged unless `quiet`. `progress` is a
function of the stage and the share that is done, to call in place of the bar.
"""
function infer(@nospecialize(data); options...)
    with_session(session -> run_infer(session, data), options)
end

function run_infer(session::Session, @nospecialize(data))
    dataset = read_dataset(session, data)
    network = @created session :network grn_infer(dataset::Handle, session.options::Handle)
    show_notes(session, @read Handle grn_network_notes network)
    arc_columns(network)
end

function sample_columns(dataset::Handle, genes)
    count = @read Csize_t grn_dataset_sample_count dataset
    copied(values) = copy(unsafe_wrap(Array, values, count))
    starts = @read Ptr{Csize_t} grn_dataset_series_starts dataset
    series = [
        text(@read Cstring grn_dataset_series_name dataset index) for
        index in indices(@read Csize_t grn_dataset_series_count dataset) for
        _ in unsafe_load(starts, index + 1):(unsafe_load(starts, index + 2) - 1)
    ]
    columns = Pair{Symbol,Vector}[:series => series]
    push!(columns, :time => copied(@read Ptr{Float64} grn_dataset_times dataset))
    for (row, gene) in enumerate(genes)
        push!(columns, Symbol(gene) => copied(@read Ptr{Float64} grn_dataset_values dataset row - 1))
    end
    columns
end

"""
    simulate(; options...)

Time series from a known network, as `(; data, truth)`. The data is a vector of pairs of a heading
and a column, with a row for each sample. See `GRN.options("simulate")`.
"""
function simulate(; options...)
    with_session(options) do session
        data, truth = Ref{Handle}(C_NULL), Ref{Handle}(C_NULL)
        try
            @checked session grn_simulate(
                session.options::Handle, data::Output, truth::Output, C_NULL::Output
            )
        finally
            push!(session.handles, :dataset => data[], :network => truth[])
        end
        (data=sample_columns(data[], gene_names(truth[])), truth=arc_columns(truth[]))
    end
end

"""
    evaluate(network, gold; options...)

Compares a network with a known one, each a column table or a path, as a named tuple with `tp`,
`fp`, `precision`, `aupr` and more. Every arc of `network` counts as called.
"""
function evaluate(network, gold; options...)
    with_session(options) do session
        found, known = read_network(session, network), read_network(session, gold)
        report = @created session :report grn_network_evaluate(
            found::Handle, known::Handle, session.options::Handle
        )
        show_notes(session, @read Handle grn_report_notes report)
        figures = map(indices(@read Csize_t grn_report_column_count report)) do column
            name = @read Cstring grn_report_column_name report column
            values = @ccall libgrn.grn_report_numbers(report::Handle, name::Cstring)::Ptr{Float64}
            Symbol(text(name)) => unsafe_load(values)
        end
        (; figures...)
    end
end

"""
    write_network(path, network; options...)

Writes TSV, CSV, SIF, GraphML or DOT, by the extension.
"""
function write_network(path::AbstractString, network; options...)
    with_session(options) do session
        arcs = read_network(session, network)
        @checked session grn_network_write(arcs::Handle, path::Cstring, session.options::Handle)
    end
end
