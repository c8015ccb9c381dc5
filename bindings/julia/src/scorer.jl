"""
    Scorer(score; needs_levels=false, uses_times=false, log_probability_factor=NaN)

Makes a function the option `score` of [`infer`](@ref). It gets a named tuple with the names
`target` and `parents`, the parents' `lags`, the target's values `y`, and a matrix `x` of each
parent's values at its lag. It returns a number: higher is better, and `-Inf` forbids the set.

The keywords say whether the data must be discretized to the levels 0, 1, ..., whether uneven times
may stay, and what turns scores into log probabilities for the search "posterior".
"""
struct Scorer
    score::Any
    flags::UInt64
    log_probability_factor::Float64
end

const NEEDS_LEVELS, USES_TIMES = 2, 4

Scorer(score; needs_levels=false, uses_times=false, log_probability_factor=NaN) =
    Scorer(score, NEEDS_LEVELS * needs_levels + USES_TIMES * uses_times, log_probability_factor)

"The start of grn_scorer_vtable, whose size tells the library that the rest is absent."
Base.@kwdef struct ScorerVtable
    struct_size::Csize_t = sizeof(ScorerVtable)
    flags::UInt64
    destroy::Handle = C_NULL
    score::Handle
    bind::Handle
    unbind::Handle = C_NULL
    scratch_new::Handle = C_NULL
    scratch_free::Handle = C_NULL
    score_additions::Handle = C_NULL
    bound::Handle = C_NULL
    signs::Handle = C_NULL
    log_probability_factor::Handle
end

"A scorer with the dataset that it is bound to, if any."
mutable struct Model
    const session::Session
    const scorer::Scorer
    const dataset::Handle
    const max_lag::Int
end

function keep(model::Model)
    push!(model.session.kept, model)
    pointer_from_objref(model)
end

function bind_scorer(unbound::Model, dataset, max_lag, options, notes, output, error)
    guarded(unbound.session) do
        unsafe_store!(output, keep(Model(unbound.session, unbound.scorer, dataset, max_lag)))
    end
end

function aligned(model::Model, target, gene, lag)
    samples = Vector{Csize_t}(undef, @read Csize_t grn_dataset_sample_count model.dataset)
    rows = @ccall libgrn.grn_dataset_align(
        model.dataset::Handle,
        target::Csize_t,
        model.max_lag::Csize_t,
        lag::Csize_t,
        samples::Ptr{Csize_t},
    )::Csize_t
    values = @read Ptr{Float64} grn_dataset_values model.dataset gene
    [unsafe_load(values, samples[row] + 1) for row in 1:Int(rows)]
end

function family(model::Model, target, parents)
    genes = [@ccall(libgrn.grn_parent_source(parent::UInt32)::Csize_t) for parent in parents]
    lags = Int[@ccall(libgrn.grn_parent_lag(parent::UInt32)::Csize_t) for parent in parents]
    name(gene) = text(@read Cstring grn_dataset_gene_name model.dataset gene)
    y = aligned(model, target, target, 0)
    x = Matrix{Float64}(undef, length(y), length(parents))
    for column in eachindex(parents)
        x[:, column] = aligned(model, target, genes[column], lags[column])
    end
    (; target=name(target), parents=String[name(gene) for gene in genes], lags, y, x)
end

function score_family(model::Model, scratch, target, parents, count, output, error)
    guarded(model.session) do
        asked = family(model, target, [unsafe_load(parents, index) for index in 1:Int(count)])
        unsafe_store!(output, model.scorer.score(asked))
    end
end

log_probability_factor(model::Model) = model.scorer.log_probability_factor

function set_scorer(session::Session, scorer::Scorer)
    vtable = ScorerVtable(;
        scorer.flags,
        score=@cfunction(
            score_family,
            Int32,
            (Ref{Model}, Handle, Csize_t, Ptr{UInt32}, Csize_t, Ptr{Float64}, Output)
        ),
        bind=@cfunction(
            bind_scorer, Int32, (Ref{Model}, Handle, Csize_t, Handle, Handle, Output, Output)
        ),
        log_probability_factor=@cfunction(log_probability_factor, Float64, (Ref{Model},)),
    )
    unbound = keep(Model(session, scorer, C_NULL, 0))
    handle = @created session :scorer grn_scorer_new(vtable::Ref{ScorerVtable}, unbound::Handle)
    @checked session grn_options_set_scorer(session.options::Handle, handle::Handle)
end
