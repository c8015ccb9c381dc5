# From keyword arguments to the library's options.

function set_options(session::Session, given::Dict{Symbol,Any})
    named = Pair{String,Any}[replace(String(key), '_' => '-') => value for (key, value) in given]
    # Files and tables come last, since other options say how to read them.
    for reads in (false, true), (name, value) in named
        !isnothing(value) && is_read(name) == reads && set_option(session, name, value)
    end
end

function option_type(name::String)
    option = @ccall libgrn.grn_catalog_find_option(name::Cstring)::Handle
    option == C_NULL && throw(GRNError("there is no option '$name'; GRN.options() lists them"))
    option_type(option)
end

is_read(name::String) = option_type(name) in (:genes, :dataset, :network, :table)

function set_option(session::Session, name::String, @nospecialize(value))
    options, type = session.options, option_type(name)
    is_text = value isa Union{AbstractString,Symbol}
    if is_text && is_read(name)
        @checked session grn_options_read(options::Handle, name::Cstring, string(value)::Cstring)
    elseif type == :names || type == :genes && value isa Union{AbstractVector,AbstractSet,Tuple}
        names = keep_strings(session, is_text ? split(string(value), ',') : value)
        count = length(names)
        @checked session grn_options_set_names(
            options::Handle, name::Cstring, names::Texts, count::Csize_t
        )
    elseif is_text
        word = string(value)
        @checked session grn_options_set_text(options::Handle, name::Cstring, word::Cstring)
    elseif value isa Real
        @checked session grn_options_set_real(options::Handle, name::Cstring, value::Float64)
    elseif name == "score"
        set_scorer(session, value isa Scorer ? value : Scorer(value))
    elseif is_read(name)
        table = make_table(session, value)
        @checked session grn_options_set_table(options::Handle, name::Cstring, table::Handle)
    else
        throw(GRNError("option '$name' does not take a $(typeof(value))"))
    end
end
