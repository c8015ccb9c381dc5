using GRN
using Test

# `./dev test-bindings` names the command and the repository.
const COMMAND = get(ENV, "GRN", "grn")
const ROOT = get(ENV, "GRN_ROOT", joinpath(@__DIR__, "..", "..", ".."))
const EXPRESSION = joinpath(ROOT, "examples", "data", "expression.tsv")

const DATA, TRUTH = simulate(; gene_count=8, series_count=6, seed=3)
climb(data=DATA; options...) = infer(data; method="ccit", quiet=true, options...)

@testset "GRN" begin
    @testset "method $method gives the command's network" for method in GRN.components("method").name
        header, rows... = split.(readlines(`$COMMAND infer $EXPRESSION -q --method $method`), '\t')
        network = infer(EXPRESSION; method, quiet=true)
        @test collect(keys(network)) == Symbol.(header)
        parsed = [(row[1:2]..., something.(tryparse.(Float64, row[3:end]), missing)...) for row in rows]
        @test isequal(collect(zip(network...)), parsed)
    end

    @testset "every form of the data gives the same network" begin
        expected, columns = climb(), (; DATA...)
        @test !isempty(expected.target)
        @test climb(columns) == expected
        @test climb(merge(columns, (series=Symbol.(columns.series), time=Any[columns.time...]))) ==
            expected
        parts = [columns.series .== name for name in unique(columns.series)]
        @test climb([map(column -> column[rows], Base.tail(columns)) for rows in parts]) == expected
        values = stack(last.(DATA[3:end]))
        @test climb([values[rows, :] for rows in parts]).weight == expected.weight
        @test climb([values[rows, :]' for rows in parts]; genes_in=:rows).weight == expected.weight
    end

    @testset "options take vectors, tables and files" begin
        path = tempname()
        write(path, "G2\n")
        required_arcs = (regulator=["G2"], target=["G5"], lag=[2])
        for regulators in (["G2"], Set([:G2]), path)
            network = climb(; regulators, required_arcs, seed=nothing)
            @test unique(network.regulator) == ["G2"]
            @test ("G5", 2) in zip(network.target, network.lag)
        end
        @test GRN.options("bdeu").name == [:ess]
    end

    @testset "failures name their cause" begin
        @test_throws "no option 'maxlag'" climb(; maxlag=1)
        @test_throws "whole number" climb(; max_lag=1.5)
        @test_throws "does not take" climb(; max_lag=1:2)
        @test_throws "absent.tsv" climb("absent.tsv")
        @test_throws GRNError climb([1 2; Inf 3])
        @test_throws ArgumentError climb([1.0, 2.0])
        @test_throws ArgumentError climb(["a\0b" => [1, 2]])
        @test_throws DimensionMismatch climb((a=[1, 2], b=[1]))
    end

    @testset "notes are logged unless quiet" begin
        data = merge((; DATA...), (G3=[missing; last(DATA[5])[2:end]],))
        @test_logs (:info, r"missing") match_mode = :any climb(data; quiet=false)
        @test_logs climb(data)
    end

    @testset "a scorer in Julia matches the built-in one" begin
        n_log_n(keys) = sum(key -> log(count(==(key), keys)), keys)
        function bic((; x, y, parents))
            rand() < 0.02 && GC.gc(false)
            configurations = x * 3.0 .^ eachindex(parents)
            n_log_n(configurations + y) - n_log_n(configurations) -
            3^length(parents) * log(length(y))
        end
        options = (min_lag=1, max_lag=2, discretize="quantile", threads=2)
        own = climb(; score=Scorer(bic; needs_levels=true), options...)
        builtin = climb(; score="bic", options...)
        @test !isempty(own.target)
        @test (own.regulator, own.target, own.lag) == (builtin.regulator, builtin.target, builtin.lag)
        @test own.weight ≈ builtin.weight
    end

    @testset "exceptions and Ctrl-C wait until the library has returned" begin
        @test_throws DomainError climb(; score=family -> sqrt(-1))
        @test_throws MethodError climb(; score=family -> "a")
        @test_throws GRNError climb(; score=family -> NaN)
        @test_throws "enough" climb(; progress=(stage, done) -> error("enough"))
        Base.exit_on_sigint(false)
        large = simulate(; gene_count=100, model="binary").data
        climb(large; bootstrap=2)
        signaller = run(`sh -c "sleep 1; kill -INT $(getpid())"`; wait=false)
        @test_throws InterruptException climb(large; bootstrap=100_000)
        wait(signaller)
    end

    @testset "evaluation and writing" begin
        network, path = climb(), tempname() * ".csv"
        write_network(path, network)
        pairs(arcs) = Set(zip(arcs.regulator, arcs.target))
        @test evaluate(network, TRUTH).tp == length(pairs(network) ∩ pairs(TRUTH))
        @test evaluate(path, TRUTH) == evaluate(network, TRUTH)
    end

    @testset "the tutorial runs" begin
        page, tutorial = read(joinpath(ROOT, "docs", "julia.md"), String), Module()
        cd(mktempdir()) do
            symlink(joinpath(ROOT, "examples"), "examples")
            for block in eachmatch(r"```julia\n(.*?)```"s, page)
                include_string(tutorial, block[1])
            end
        end
        @test !isempty(invokelatest(getglobal, tutorial, :own).target)
    end
end
