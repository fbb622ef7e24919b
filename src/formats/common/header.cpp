#include "formats/common/header.h"

namespace brazier {

void read_header(Fields& fields, std::string_view format, int latest_version) {
    fields.object().refuse_repeated_keys();
    static_cast<void>(fields["$schema"].text_or(""));
    const Node given = fields["format"];
    if (given.text() != format)
        given.refuse("this must be ", in_quotes(format), " here, not ", in_quotes(given.text()));
    if (const Node version = fields["version"]; version.integer(1, 1'000'000) > latest_version)
        version.refuse("this file needs a newer Brazier: this one reads up to version ", latest_version);
    fields.object().refuse_nulls();
}

}  // namespace brazier
