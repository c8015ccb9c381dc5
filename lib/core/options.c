/* Storing and reading options. The checks on what goes in are in option_setters.c. */
#include "core/options.h"

#include "core/memory.h"
#include "core/text.h"

#include <math.h>
#include <string.h>

const grn_option grn_threads_option = {
    .name = "threads",
    .type = GRN_OPTION_INTEGER,
    .fallback = "1",
    .minimum = 1,
    .maximum = 1024,
    .help = "threads to use; the result does not depend on it",
};

const grn_option grn_seed_option = {
    .name = "seed",
    .type = GRN_OPTION_INTEGER,
    .fallback = "1",
    .maximum = 0x1p53 - 1,
    .help = "seed of the random numbers",
};

static grn_setting *find_setting(const grn_options *options, const char *name)
{
    for (size_t i = 0; options != nullptr && name != nullptr && i < options->count; i++)
        if (strcmp(options->settings[i].option->name, name) == 0)
            return &options->settings[i];
    return nullptr;
}

static void clear_setting(const grn_setting *setting)
{
    grn_free(setting->text);
    grn_release(setting->object);
}

grn_status grn_options_store(grn_options *options, grn_setting setting, grn_error **error)
{
    const grn_status status =
        GRN_RESERVE(options->settings, options->capacity, options->count + 1, error);
    if (status != GRN_OK) {
        clear_setting(&setting);
        return status;
    }
    grn_options_unset(options, setting.option->name);
    options->settings[options->count++] = setting;
    return GRN_OK;
}

grn_status grn_options_copy_into(grn_options *options, const grn_options *from, grn_error **error)
{
    grn_options_set_progress(options, from->progress, from->progress_data);
    for (size_t i = 0; i < from->count; i++) {
        grn_setting setting = from->settings[i];
        if (setting.text != nullptr && (setting.text = grn_text_copy(setting.text)) == nullptr)
            return GRN_NO_MEMORY(error);
        grn_retain(setting.object);
        GRN_CHECK(grn_options_store(options, setting, error));
    }
    return GRN_OK;
}

void grn_options_unset(grn_options *options, const char *name)
{
    grn_setting *setting = find_setting(options, name);
    if (setting == nullptr)
        return;
    clear_setting(setting);
    *setting = options->settings[--options->count];
}

void grn_options_free(grn_options *options)
{
    if (options == nullptr)
        return;
    for (size_t i = 0; i < options->count; i++)
        clear_setting(&options->settings[i]);
    grn_free(options->settings);
    grn_free(options);
}

void grn_options_set_progress(grn_options *options, grn_progress_callback callback, void *user_data)
{
    if (options == nullptr)
        return;
    options->progress = callback;
    options->progress_data = user_data;
}

int32_t grn_options_is_set(const grn_options *options, const char *name)
{
    return find_setting(options, name) != nullptr;
}

double grn_options_number(const grn_options *options, const char *name, double fallback)
{
    const grn_setting *setting = find_setting(options, name);
    return setting != nullptr && setting->text == nullptr && setting->object == nullptr
               ? setting->number
               : fallback;
}

double grn_options_real(const grn_options *options, const grn_option *option)
{
    double fallback = NAN;
    if (option->fallback != nullptr)
        grn_text_to_real(option->fallback, &fallback);
    return grn_options_number(options, option->name, fallback);
}

size_t grn_options_size(const grn_options *options, const grn_option *option)
{
    const double value = grn_options_real(options, option);
    return value > 0 ? (size_t)value : 0;
}

bool grn_options_flag(const grn_options *options, const grn_option *option)
{
    return grn_options_real(options, option) > 0;
}

const char *grn_options_text(const grn_options *options, const grn_option *option)
{
    const grn_setting *setting = find_setting(options, option->name);
    return setting != nullptr ? setting->text : option->fallback;
}

bool grn_options_text_is(const grn_options *options, const grn_option *option, const char *text)
{
    const char *value = grn_options_text(options, option);
    return value != nullptr && strcmp(value, text) == 0;
}

const void *grn_options_object(const grn_options *options, const grn_option *option)
{
    const grn_setting *setting = find_setting(options, option->name);
    return setting != nullptr ? setting->object : nullptr;
}
