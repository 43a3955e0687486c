#include "mir/read/unpack.h"

#include "mir/read/limits.h"

#include <archive.h>
#include <archive_entry.h>

enum {
    CHUNK_BYTES = 1 << 16
};

/* False if the archive is broken there. */
static bool append_member(struct archive *archive, Text *out)
{
    la_ssize_t length = 1;
    while (length > 0 && out->count <= LIMIT_FILE_BYTES) {
        vec_reserve(*out, (size_t)out->count + CHUNK_BYTES + 1);
        length = archive_read_data(archive, out->items + out->count, CHUNK_BYTES);
        out->count += length > 0 ? (uint32_t)length : 0;
        out->items[out->count] = '\0';
    }
    return length == 0;
}

/* At the first member, if there is one. */
static bool replace_by_members(struct archive *archive, bool is_open, Text *bytes, Location where,
                               Diag *diag)
{
    Text out = {0};
    struct archive_entry *entry = NULL;
    int status = is_open ? ARCHIVE_OK : ARCHIVE_FATAL;
    while (status == ARCHIVE_OK || status == ARCHIVE_WARN)
        status = append_member(archive, &out) ? archive_read_next_header(archive, &entry)
                                              : ARCHIVE_FATAL;
    const char *problem = archive_error_string(archive);
    problem = problem ? problem : "it is damaged";
    bool good = out.count <= LIMIT_FILE_BYTES && (out.count || status == ARCHIVE_EOF);
    if (out.count > LIMIT_FILE_BYTES)
        diag_report(diag, SEVERITY_ERROR, where,
                    "unpacked, the file is larger than the limit of %d MiB", LIMIT_FILE_MEGABYTES);
    else if (status != ARCHIVE_EOF)
        diag_report(diag, good ? SEVERITY_WARNING : SEVERITY_ERROR, where,
                    "%s this compressed file cannot be unpacked: %s",
                    good ? "the end of" : "all of", problem);
    text_free(bytes);
    *bytes = out;
    return good;
}

bool input_unpack(const char *name, Text *bytes, Diag *diag)
{
    struct archive *archive = archive_read_new();
    archive_read_support_filter_gzip(archive);
    archive_read_support_filter_xz(archive);
    archive_read_support_filter_zstd(archive);
    archive_read_support_filter_bzip2(archive);
    archive_read_support_format_zip_streamable(archive);
    archive_read_support_format_tar(archive);
    archive_read_support_format_raw(archive);
    archive_read_support_format_empty(archive);
    struct archive_entry *entry = NULL;
    bool is_open =
        archive_read_open_memory(archive, text_string(bytes), bytes->count) == ARCHIVE_OK;
    int status = is_open ? archive_read_next_header(archive, &entry) : ARCHIVE_FATAL;
    bool is_plain = is_open && archive_filter_code(archive, 0) == ARCHIVE_FILTER_NONE &&
                    (status == ARCHIVE_EOF || archive_format(archive) == ARCHIVE_FORMAT_RAW);
    bool good = is_plain || replace_by_members(archive, status >= ARCHIVE_WARN, bytes,
                                               (Location){.source = &(Source){.name = name}}, diag);
    archive_read_free(archive);
    return good;
}
