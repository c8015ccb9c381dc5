// libgrn from C++: handles that free themselves, errors as exceptions, and a scorer that may throw.
#include <grn/grn.h>

#include <exception>
#include <functional>
#include <iostream>
#include <memory>
#include <print>
#include <span>
#include <stdexcept>
#include <tuple>

namespace
{

template <class Type> using Handle = std::unique_ptr<Type, void (*)(Type *)>;

// Calls a libgrn function, whose last argument is the error, and throws if it fails.
void check(auto function, auto... arguments)
{
    grn_error *error = nullptr;
    if (function(arguments..., &error) != GRN_OK) {
        const Handle<grn_error> owner(error, grn_error_free);
        throw std::runtime_error(grn_error_message(error));
    }
}

// The same for a function that makes a handle.
template <class Type> Handle<Type> make(void (*free)(Type *), auto function, auto... arguments)
{
    Handle<Type> made(nullptr, free);
    check(function, arguments..., static_cast<Type **>(std::out_ptr(made)));
    return made;
}

using Score = std::move_only_function<double(size_t target, std::span<const grn_parent> parents)>;

Handle<grn_scorer> make_scorer(Score score)
{
    grn_scorer_vtable vtable{};
    vtable.struct_size = sizeof vtable;
    vtable.destroy = [](void *self) { delete static_cast<Score *>(self); };
    // An exception must not cross libgrn's frames, so it becomes an error here.
    vtable.score = [](void *self, void *, size_t target, const grn_parent *parents, size_t count,
                      double *result, grn_error **error) noexcept -> grn_status {
        try {
            *result = (*static_cast<Score *>(self))(target, {parents, count});
            return GRN_OK;
        } catch (const std::exception &thrown) {
            return grn_error_set(error, GRN_ERROR_CALLBACK, thrown.what());
        } catch (...) {
            return grn_error_set(error, GRN_ERROR_CALLBACK, "the scorer threw");
        }
    };
    auto owned = std::make_unique<Score>(std::move(score));
    auto scorer = make(grn_scorer_free, grn_scorer_new, &vtable, owned.get());
    std::ignore = owned.release(); // The scorer's `destroy` frees it now.
    return scorer;
}

// Finds a network under a score that wants each gene to follow the one before it.
size_t count_arcs(const grn_dataset *data, int budget)
{
    const auto scorer = make_scorer([budget](size_t target, auto parents) mutable {
        if (budget-- == 0)
            throw std::runtime_error("budget spent");
        double score = 0;
        for (const grn_parent parent : parents)
            score +=
                grn_parent_source(parent) + 1 == target && grn_parent_lag(parent) == 1 ? 1 : -1;
        return score;
    });
    const auto options = make(grn_options_free, grn_options_new);
    check(grn_options_set_scorer, options.get(), scorer.get());
    check(grn_options_set_text, options.get(), "search", "hill-climb");
    return grn_network_arc_count(make(grn_network_free, grn_infer, data, options.get()).get());
}

} // namespace

int main(int argc, char **argv)
{
    try {
        const auto data =
            make(grn_dataset_free, grn_dataset_read, argc > 1 ? argv[1] : "-", nullptr);
        std::println("{} arcs", count_arcs(data.get(), 1'000'000));
        std::println("{} arcs", count_arcs(data.get(), 10));
    } catch (const std::exception &thrown) {
        std::cout << "caught: " << thrown.what() << '\n';
    }
}
