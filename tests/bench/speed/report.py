"""Markdown tables, as docs/speed.md holds them."""

KERNEL_TITLES = {"avx512": "AVX-512", "avx2": "AVX2", "neon": "NEON", "scalar": "portable C"}


def show(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def start_table(*titles):
    print()
    show(*titles)
    print("|" + "---|" * len(titles))


def rounded(number, digits=3):
    return f"{float(f'{number:.{digits}g}'):,g}"


def duration(seconds):
    return f"{rounded(seconds)} s" if seconds >= 1 else f"{rounded(1000 * seconds)} ms"
