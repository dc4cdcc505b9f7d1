#include "plugin/formats/io/error.h"

#include <bit>

namespace tintwarp::formats {

namespace {

// The bytes in the first character of `text`, or 0 if it is malformed or steers the display.
size_t printableLength(std::string_view text)
{
	const auto lead = static_cast<unsigned char>(text[0]);
	const size_t length = std::countl_one(lead);
	if (length == 0)
		return lead >= 0x20 && lead != 0x7f ? 1 : 0;
	if (length == 1 || length > 4 || length > text.size())
		return 0;
	char32_t code = lead & (0x7f >> length);
	for (const char byte : text.substr(1, length - 1)) {
		if ((byte & 0xc0) != 0x80)
			return 0;
		code = code << 6 | (byte & 0x3f);
	}
	constexpr char32_t smallest[] = {0xa0, 0x800, 0x10000};
	const bool surrogate = code >= 0xd800 && code <= 0xdfff;
	const bool breaksOrTurnsLine = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
	return code >= smallest[length - 2] && code <= 0x10ffff && !surrogate && !breaksOrTurnsLine ? length : 0;
}

} // namespace

FormatError::FormatError(Line line, const std::string &cause)
	: std::runtime_error(line.number > 0 ? fmt::format("line {}: {}", line.number, cause) : cause)
{
}

std::string printable(std::string_view text, size_t maxCharacters)
{
	std::string result;
	for (size_t count = 0; count < maxCharacters && !text.empty(); count++) {
		const size_t length = printableLength(text);
		if (length > 0)
			result += text.substr(0, length);
		else
			result += text[0] >= '\t' && text[0] <= '\r' ? ' ' : '?';
		text.remove_prefix(length > 0 ? length : 1);
	}
	return text.empty() ? result : result + "...";
}

std::string excerpt(std::string_view text)
{
	return '"' + printable(text, 32) + '"';
}

} // namespace tintwarp::formats
