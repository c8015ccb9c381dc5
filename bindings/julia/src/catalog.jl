# In the order of their numbers in the library.
const OPTION_TYPES =
    (:flag, :integer, :real, :text, :names, :genes, :dataset, :network, :part, :table)

catalog() = [
    @ccall(libgrn.grn_catalog_component(index::Csize_t)::Handle) for
    index in indices(@ccall libgrn.grn_catalog_size()::Csize_t)
]

component_kind(component) = text(@read Cstring grn_component_kind component)
component_name(component) = text(@read Cstring grn_component_name component)
option_type(option) = OPTION_TYPES[@read Int32 grn_option_value_type option]

"""
    GRN.components([kind])

A column table of the built-in components, or of those of one kind, such as "method" or "scorer".
"""
function components(kind=nothing)
    listed = filter(entry -> kind in (nothing, component_kind(entry)), catalog())
    (
        kind=component_kind.(listed),
        name=component_name.(listed),
        help=[text(@read Cstring grn_component_help entry) for entry in listed],
    )
end

"""
    GRN.options([component])

A column table of all keyword arguments, or of those of one component, such as "bdeu" or "simulate".
"""
function options(component=nothing)
    owners, listed = String[], Handle[]
    for entry in filter(entry -> component in (nothing, component_name(entry)), catalog())
        for index in indices(@read Csize_t grn_component_option_count entry)
            push!(owners, component_name(entry))
            push!(listed, @read Handle grn_component_option entry index)
        end
    end
    names = [Symbol(replace(text(@read Cstring grn_option_name it), '-' => '_')) for it in listed]
    defaults = [text(@read Cstring grn_option_default option) for option in listed]
    (
        component=owners,
        name=names,
        type=option_type.(listed),
        default=ifelse.(names .== :threads, "all CPUs", defaults),
        choices=[text(@read Cstring grn_option_choices option) for option in listed],
        help=[text(@read Cstring grn_option_help option) for option in listed],
    )
end
