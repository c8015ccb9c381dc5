# Times infer from a column table to a column table: time_call.jl DATA [NAME=VALUE...]
using GRN

header, rows... = split.(readlines(ARGS[1]), '\t')
data = Pair{String,Vector}[header[1] => [String(row[1]) for row in rows]]
for column in 2:length(header)
    push!(data, header[column] => [parse(Float64, row[column]) for row in rows])
end
options = [Symbol(name) => value for (name, value) in split.(ARGS[2:end], '=')]

cpu_seconds() = @ccall(clock()::Clong) / 1e6
function time_call()
    start = cpu_seconds()
    infer(data; quiet=true, options...)
    cpu_seconds() - start
end

time_call()
calls = max(3, ceil(Int, 0.3 / time_call()))
println(minimum(time_call() for _ in 1:calls))
