# The seam to C.

libgrn::String = ""

const Handle = Ptr{Cvoid}
const Output = Ptr{Handle}
const Texts = Ptr{Ptr{UInt8}}

const OK = Int32(0)
const ERROR_CALLBACK = Int32(8)
const LAG_NONE = Int32(-1)

"A failure that the library reports."
struct GRNError <: Exception
    message::String
end

Base.showerror(io::IO, error::GRNError) = print(io, "GRNError: ", error.message)

"Calls an accessor, whose arguments are a handle and perhaps an index from 0."
macro read(result, name, handle, index...)
    arguments = [:($(esc(handle))::Handle); [:($(esc(each))::Csize_t) for each in index]]
    :(@ccall libgrn.$name($(arguments...))::$result)
end

text(pointer::Cstring) = pointer == C_NULL ? "" : unsafe_string(pointer)

"The indices of this many items in C."
indices(count) = 0:(Int(count) - 1)
