"One call from Julia. It owns every handle that the call makes, and frees them when it ends."
mutable struct Session
    const is_quiet::Bool
    const listener::Any
    const started::Float64
    const handles::Vector{Pair{Symbol,Handle}}
    "What the library holds pointers to."
    const kept::Vector{Any}
    options::Handle
    "An exception from a callback, held until the C frames above it have returned."
    raised::Any
    has_bar::Bool
end

Session(quiet, progress) = Session(quiet, progress, time(), [], [], C_NULL, nothing, false)

"Calls a function whose last argument is the error. Ctrl-C waits for a callback; see `guarded`."
macro checked(session, call)
    name, arguments = call.args[1], call.args[2:end]
    typed = [Expr(:(::), esc(each.args[1]), each.args[2]) for each in arguments]
    quote
        error = Ref{Handle}(C_NULL)
        status = disable_sigint(() -> @ccall libgrn.$name($(typed...), error::Output)::Int32)
        check($(esc(session)), status, error[])
    end
end

"The same for a function that makes a handle of the kind `noun`, which the session then owns."
macro created(session, noun, call)
    quote
        $(esc(:output)) = Ref{Handle}(C_NULL)
        try
            $(esc(:(@checked $session $(Expr(:call, call.args..., :(output::Output))))))
        finally
            push!($(esc(session)).handles, $noun => $(esc(:output))[])
        end
        $(esc(:output))[]
    end
end

function check(session::Session, status::Int32, error::Handle)
    message = text(@read Cstring grn_error_message error)
    @read Cvoid grn_error_free error
    isnothing(session.raised) || throw(session.raised)
    status == OK || throw(GRNError(message))
    nothing
end

"Runs Julia code below the library's frames, which no exception may cross."
function guarded(body, session::Session)
    try
        isnothing(session.raised) && reenable_sigint(body)
    catch exception
        session.raised = exception
    end
    isnothing(session.raised) ? OK : ERROR_CALLBACK
end

function free(noun::Symbol, handle::Handle)
    noun == :options && @read Cvoid grn_options_free handle
    noun == :table && @read Cvoid grn_table_free handle
    noun == :dataset && @read Cvoid grn_dataset_free handle
    noun == :network && @read Cvoid grn_network_free handle
    noun == :report && @read Cvoid grn_report_free handle
    noun == :scorer && @read Cvoid grn_scorer_free handle
    nothing
end

function draw_bar(session::Session, stage, done)
    width, seconds_before_bar = 30, 0.5
    if !session.is_quiet && stderr isa Base.TTY && time() > session.started + seconds_before_bar
        bar = rpad("#"^floor(Int, done * width), width)
        print(stderr, "\r\e[K", stage, " [", bar, "] ", round(Int, 100done), "%")
        session.has_bar = true
    end
end

function hide_bar(session::Session)
    session.has_bar && print(stderr, "\r\e[K")
    session.has_bar = false
end

function report_progress(session::Session, stage::Cstring, done::Float64)
    guarded(session) do
        listener = something(session.listener, (state...) -> draw_bar(session, state...))
        listener(text(stage), done)
    end
end

function show_notes(session::Session, notes::Handle)
    session.is_quiet && return
    hide_bar(session)
    for index in indices(@read Csize_t grn_notes_count notes)
        @info text(@read Cstring grn_notes_text notes index)
    end
end

function with_session(@nospecialize(body), @nospecialize(keywords))
    given = Dict{Symbol,Any}(keywords)
    session = Session(pop!(given, :quiet, false), pop!(given, :progress, nothing))
    GC.@preserve session try
        session.options = @created session :options grn_options_new()
        callback = @cfunction(report_progress, Int32, (Ref{Session}, Cstring, Float64))
        @ccall libgrn.grn_options_set_progress(
            session.options::Handle, callback::Handle, session::Ref{Session}
        )::Cvoid
        get!(given, :threads, @ccall libgrn.grn_cpu_count()::Csize_t)
        set_options(session, given)
        body(session)
    finally
        hide_bar(session)
        foreach(entry -> free(entry...), session.handles)
    end
end
