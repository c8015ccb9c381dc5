#include "simulate/promoter.h"

#include "core/memory.h"

#include <math.h>

static double truncated_normal(grn_random *random, double mean, double deviation, double low,
                               double high)
{
    for (;;) {
        const double value = mean + deviation * grn_random_normal(random);
        if (value >= low && value <= high)
            return value;
    }
}

double grn_random_centred(grn_random *random, double low, double high)
{
    return truncated_normal(random, (low + high) / 2, (high - low) / 6, low, high);
}

constexpr double HIGHEST_LOW_RATE = 0.25;

static double draw_low_rate(grn_random *random)
{
    return truncated_normal(random, 0, 0.05, 0, HIGHEST_LOW_RATE);
}

/* Deals the regulators out to sites in random order. Until a site's module is drawn, `activates`
 * holds its arc's sign. */
static void draw_sites(const grn_arc *arcs, size_t count, grn_binding_site *sites,
                       grn_random *random)
{
    for (size_t i = 0; i < count; i++) {
        grn_binding_site site = {.regulator = arcs[i].regulator, .activates = arcs[i].sign > 0};
        site.half_saturation = 0.01 + 0.99 * grn_random_uniform(random);
        site.hill = truncated_normal(random, 2, 2, 1, 10);
        const size_t place = grn_random_below(random, i + 1);
        sites[i] = sites[place];
        sites[place] = site;
    }
}

/* A module takes the sign of most of its arcs; the others then work by switching it off. */
static void draw_module(grn_site_module *module, grn_binding_site *sites, grn_random *random)
{
    size_t votes = grn_random_below(random, 2);
    for (size_t i = 0; i < module->site_count; i++)
        votes += sites[i].activates ? 2 : 0;
    const bool enhances = votes > module->site_count;
    for (size_t i = 0; i < module->site_count; i++)
        sites[i].activates = sites[i].activates == enhances;
    module->is_complex = grn_random_below(random, 2) == 1;
    module->effect = (enhances ? 1 : -1) * grn_random_centred(random, 0.25, 1);
}

/* The weakest module whose effect has this sign, or NULL, and the sum of all such effects. */
static grn_site_module *find_weakest(grn_promoter *promoter, double sign, double *total)
{
    grn_site_module *weakest = nullptr;
    *total = 0;
    for (size_t i = 0; i < promoter->module_count; i++) {
        grn_site_module *module = &promoter->modules[i];
        if (module->effect * sign <= 0)
            continue;
        *total += module->effect;
        if (weakest == nullptr || fabs(module->effect) < fabs(weakest->effect))
            weakest = module;
    }
    return weakest;
}

/* Together the enhancers must switch the gene fully on, and the repressors nearly off. */
static void draw_basal_rate(grn_promoter *promoter, grn_random *random)
{
    double rise = 0, fall = 0;
    grn_site_module *enhancer = find_weakest(promoter, 1, &rise);
    grn_site_module *repressor = find_weakest(promoter, -1, &fall);
    const double basal = enhancer == nullptr    ? 1
                         : repressor == nullptr ? draw_low_rate(random)
                                                : grn_random_centred(random, 0.25, 0.75);
    if (enhancer != nullptr && basal + rise < 1)
        enhancer->effect += 1 - (basal + rise);
    if (repressor != nullptr && basal + fall > HIGHEST_LOW_RATE)
        repressor->effect += draw_low_rate(random) - (basal + fall);
    promoter->basal_rate = basal;
}

grn_promoter grn_promoter_draw(const grn_arc *arcs, size_t arc_count, grn_binding_site *sites,
                               grn_random *random)
{
    grn_promoter promoter = {.sites = sites};
    draw_sites(arcs, arc_count, sites, random);
    for (size_t i = 0; i < arc_count; i++) {
        const size_t choices = grn_min(promoter.module_count + 1, GRN_MAX_MODULES);
        const size_t module = grn_random_below(random, choices);
        promoter.modules[module].site_count++;
        promoter.module_count = grn_max(promoter.module_count, module + 1);
    }
    for (size_t i = 0; i < promoter.module_count; i++) {
        draw_module(&promoter.modules[i], sites, random);
        sites += promoter.modules[i].site_count;
    }
    draw_basal_rate(&promoter, random);
    return promoter;
}

/* With v = (protein / half saturation)^hill, and A and D the products of v over activators and
 * deactivators: A / prod(1 + v), or for a complex A / (1 + A + A D). */
static double chance_on(const grn_site_module *module, const grn_binding_site *sites,
                        const double *proteins)
{
    double activators = 1, deactivators = 1, independent = 1;
    bool has_deactivator = false;
    for (size_t i = 0; i < module->site_count; i++) {
        const grn_binding_site *site = &sites[i];
        const double bound = pow(proteins[site->regulator] / site->half_saturation, site->hill);
        double *product = site->activates ? &activators : &deactivators;
        /* The cap keeps hundreds of sites from overflowing. */
        *product = fmin(*product * bound, 1e100);
        independent *= (site->activates ? bound : 1) / (1 + bound);
        has_deactivator |= !site->activates;
    }
    if (!module->is_complex)
        return independent;
    return activators / (1 + activators + (has_deactivator ? activators * deactivators : 0));
}

static double clip(double rate)
{
    return rate < 0 ? 0 : rate > 1 ? 1 : rate;
}

/* The mean over the patterns of the first `count` modules, each on with its own chance. */
static double mean_rate(const grn_site_module *modules, const double *chances, size_t count,
                        double rate, double shift)
{
    double mean = 0;
    for (size_t pattern = 0; pattern < (size_t)1 << count; pattern++) {
        double chance = 1, sum = rate;
        for (size_t i = 0; i < count; i++) {
            const bool on = pattern >> i & 1;
            chance *= on ? chances[i] : 1 - chances[i];
            sum += on ? modules[i].effect : 0;
        }
        mean += chance * clip(clip(sum) + shift);
    }
    return mean;
}

double grn_promoter_rate(const grn_promoter *promoter, const double *proteins, double shift)
{
    double chances[GRN_MAX_MODULES];
    const grn_binding_site *sites = promoter->sites;
    for (size_t i = 0; i < promoter->module_count; i++) {
        chances[i] = chance_on(&promoter->modules[i], sites, proteins);
        sites += promoter->modules[i].site_count;
    }
    return mean_rate(promoter->modules, chances, promoter->module_count, promoter->basal_rate,
                     shift);
}
