# Matrices and column tables as the library's tables, which it reads as it would their files.

"C strings, with NULL for what is missing. The second vector owns the bytes."
function c_strings(values)
    strings = Union{String,Missing}[ismissing(value) ? missing : string(value) for value in values]
    to_pointer(text) = ismissing(text) ? C_NULL : Base.unsafe_convert(Cstring, text)
    Ptr{UInt8}[to_pointer(text) for text in strings], strings
end

function keep_strings(session::Session, values)
    pointers, strings = c_strings(values)
    push!(session.kept, strings)
    pointers
end

as_doubles(values::Array{Float64}) = values
as_doubles(values) = Float64[coalesce(value, NaN) for value in values]

function add_numbers(session::Session, table::Handle, headings, values::Array{Float64})
    rows, columns = size(values, 1), size(values, 2)
    @checked session grn_table_add_numbers(
        table::Handle, headings::Texts, columns::Csize_t, values::Ptr{Float64}, 1::Int64, rows::Int64
    )
end

function add_column(session::Session, table::Handle, heading::String, @nospecialize(column))
    if eltype(column) <: Union{Real,Missing} || all(value -> value isa Union{Real,Missing}, column)
        add_numbers(session, table, keep_strings(session, [heading]), as_doubles(column))
    else
        texts = keep_strings(session, column)
        @checked session grn_table_add_texts(table::Handle, heading::Cstring, texts::Texts)
    end
end

function new_table(session::Session, name, rows)
    label = something(name, C_NULL)
    @created session :table grn_table_new(label::Cstring, rows::Csize_t)
end

function make_table(session::Session, values::AbstractMatrix{<:Union{Real,Missing}}, name=nothing)
    table = new_table(session, name, size(values, 1))
    add_numbers(session, table, C_NULL, as_doubles(values))
    table
end

columns_of(table::AbstractDict) = Pair{Any,Any}[table...]
columns_of(table::AbstractVector{<:Pair}) = Pair{Any,Any}[table...]
columns_of(table::AbstractArray) = Pair{Any,Any}[]
columns_of(@nospecialize(table)) =
    Pair{Any,Any}[name => getproperty(table, name) for name in propertynames(table)]

function make_table(session::Session, @nospecialize(source), name=nothing)
    columns = columns_of(source)
    if isempty(columns) || !all(column -> last(column) isa AbstractVector, columns)
        throw(ArgumentError("expected a path, a matrix or named columns, not a $(typeof(source))"))
    end
    allequal(length(last(column)) for column in columns) ||
        throw(DimensionMismatch("the columns of a table differ in length"))
    table = new_table(session, name, length(last(columns[1])))
    for (heading, column) in columns
        add_column(session, table, string(heading), column)
    end
    table
end

is_list(data) = data isa Tuple || data isa AbstractVector && !(eltype(data) <: Union{Pair,Number})

function read_dataset(session::Session, @nospecialize(data))
    sources = is_list(data) ? Any[data...] : Any[data]
    count, options = length(sources), session.options
    count > 0 || throw(ArgumentError("the list of data is empty"))
    dataset = if all(source -> source isa AbstractString, sources)
        paths = keep_strings(session, sources)
        @created session :dataset grn_dataset_read_files(
            paths::Texts, count::Csize_t, options::Handle
        )
    else
        names = count > 1 ? string.(1:count) : [nothing]
        tables = Handle[make_table(session, each...) for each in zip(sources, names)]
        @created session :dataset grn_dataset_from_tables(
            tables::Ptr{Handle}, count::Csize_t, options::Handle
        )
    end
    show_notes(session, @read Handle grn_dataset_notes dataset)
    dataset
end

function read_network(session::Session, @nospecialize(source))
    network = if source isa AbstractString
        @created session :network grn_network_read(source::Cstring, session.options::Handle)
    else
        table = make_table(session, source)
        @created session :network grn_network_from_table(table::Handle, session.options::Handle)
    end
    show_notes(session, @read Handle grn_network_notes network)
    network
end
