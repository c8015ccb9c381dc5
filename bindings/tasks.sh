# shellcheck shell=bash
# The tasks of ./dev that build, test and time the packages.

bindings=$PWD/build-bindings

# Also gives the other packages' tests their command, and Julia its library.
install_python() {
    local packages
    need_build_tools
    mapfile -t packages < <(grep -v '^#' bindings/python/tests/requirements.txt)
    need_python "$bindings/python" "${packages[@]}"
    export PATH=$bindings/python/bin:$PATH GRN=$bindings/python/bin/grn GRN_ROOT=$PWD
    pip install --quiet --disable-pip-version-check --no-build-isolation --no-deps \
        --force-reinstall --config-settings build-dir="$bindings/meson" .
}

test_python() {
    (cd "$bindings" && mypy --strict --no-error-summary --package grn)
    mypy --strict --no-error-summary --cache-dir "$bindings/.mypy_cache" bindings/python/generate.py
    pytest --quiet --ignore bindings/python/tests/test_anndata.py

    # AnnData needs pandas 2, so it gets a folder of its own, and the tables are tried with that too.
    [[ -d $bindings/anndata ]] ||
        pip install --quiet --disable-pip-version-check --no-warn-conflicts \
            --target "$bindings/anndata" anndata==0.12.19
    PYTHONPATH=$bindings/anndata pytest --quiet bindings/python/tests/test_{anndata,data}.py
}

# Leaves the source package in $bindings/r.
pack_r() {
    need R=r-base-core make=make /usr/lib/R/site-library/{igraph=r-cran-igraph,lintr=r-cran-lintr} \
        /usr/lib/R/site-library/testthat=r-cran-testthat
    MAKEFLAGS=-j$(nproc)
    export MAKEFLAGS LC_ALL=C.UTF-8 R_LIBS=$bindings/r/grn.Rcheck
    rm -rf "$bindings/r"
    mkdir -p "$R_LIBS"
    (cd "$bindings/r" && R CMD build "$GRN_ROOT/bindings/r" >/dev/null)
}

test_r() {
    need clang-tidy-22=clang-tidy-22
    pack_r
    # Without a mirror to ask, the check does not look for cycles among published packages.
    echo 'options(repos = character())' >"$bindings/r/profile"
    (cd "$bindings/r" && R_PROFILE_USER=$PWD/profile R CMD check --no-manual grn_*.tar.gz)
    grep -q '^Status: OK' "$R_LIBS/00check.log"
    grep -m 1 'FAIL 0 | WARN 0 | SKIP 0' "$R_LIBS/tests/testthat.Rout"
    Rscript -e 'found <- lintr::lint_package("bindings/r"); print(found); quit(status = length(found) > 0)'
    clang-tidy-22 --quiet bindings/r/src/*.c -- -std=c23 -Iinclude "$(R CMD config --cppflags)" 2>&1 |
        sed '/ generated\.$/d; / Processing file /d'
}

install_julia() {
    export PATH=$PATH:$bindings/julia/bin
    if ! is_present julia; then
        is_present micromamba || { echo "Please install Julia or micromamba." >&2 && exit 1; }
        micromamba create --quiet --yes --prefix "$bindings/julia" --channel conda-forge julia
    fi
    export JULIA_PROJECT=$PWD/bindings/julia JULIA_DEPOT_PATH=$bindings/julia-depot: \
        LD_LIBRARY_PATH=$bindings/meson/lib
}

test_julia() {
    install_julia
    julia bindings/julia/test/runtests.jl
}

task_test_bindings() {
    local language
    (($#)) || set -- python r julia
    install_python
    for language; do "test_$language"; done
}

task_bench_bindings() {
    need_test_tools
    configure_for_tests build
    build build tests/bench/time_call
    install_python
    install_julia
    pack_r
    R CMD INSTALL "$bindings"/r/grn_*.tar.gz >/dev/null
    python tests/bench/bindings/run.py build/tests/bench/time_call
}
