// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/hwloc/xml_tree.h"

#include "base/text.h"

#include <expat.h>

#include <algorithm>
#include <climits>
#include <memory>

namespace toroid {
namespace {

/// The depth is limited because the code that reads the tree recurses. Real machines nest about 20 deep.
constexpr std::size_t maxXmlDepth = 100;

struct XmlParseState {
    XML_Parser parser = nullptr;
    /// This stack holds the document, followed by the elements that aren't closed yet.
    std::vector<XmlElement> openElements{1};

#if XML_MAJOR_VERSION == 2 && XML_MINOR_VERSION < 9
    [[nodiscard]] int line() const { return static_cast<int>(XML_GetCurrentLineNumber(parser)); }
#else
    [[nodiscard]] int line() const { return static_cast<int>(XML_GetCurrentLineNumber64(parser)); }
#endif
    [[nodiscard]] bool isTooDeep() const { return openElements.size() > maxXmlDepth; }
};

void openElement(void* data, const char* name, const char** attributes)
{
    auto& state = *static_cast<XmlParseState*>(data);
    state.openElements.push_back({name, state.line()});
    for (; *attributes != nullptr; attributes += 2)
        state.openElements.back().attributes.emplace(attributes[0], attributes[1]);
    if (state.isTooDeep())
        XML_StopParser(state.parser, XML_FALSE);
}

void closeElement(void* data, const char* /*name*/)
{
    auto& openElements = static_cast<XmlParseState*>(data)->openElements;
    openElements[openElements.size() - 2].children.push_back(std::move(openElements.back()));
    openElements.pop_back();
}

std::string describeXmlError(const XmlParseState& state)
{
    const auto code = XML_GetErrorCode(state.parser);
    const auto& innermostElement = state.openElements.back();
    const bool isInsideElement = state.openElements.size() > 1;
    if (code == XML_ERROR_ABORTED)
        return fmt::format("elements are nested {} deep, which no machine is", maxXmlDepth);
    if (isInsideElement && (code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN))
        return fmt::format("the file is cut short: <{}> from line {} is not closed", excerpt(innermostElement.name),
                           innermostElement.line);
    if (!isInsideElement && innermostElement.children.empty())
        return fmt::format("this is not XML ({}); write the file with lstopo --of xml", XML_ErrorString(code));
    return fmt::format("the XML is damaged: {}", XML_ErrorString(code));
}

} // namespace

std::string_view XmlElement::operator[](std::string_view attribute) const
{
    const auto found = attributes.find(attribute);
    return found != attributes.end() ? found->second : std::string_view();
}

Result<XmlElement> parseXml(std::string_view text)
{
    if (trimmed(withoutByteOrderMark(text)).empty())
        return failAtLine(1, "the file is empty");
    const std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser(XML_ParserCreate(nullptr),
                                                                              XML_ParserFree);
    if (!parser || text.size() > INT_MAX)
        return failAtLine(1, "the file is too large");

    // XML allows nothing before its declaration, but pasting often leaves blank lines there. The blank lines are moved
    // after the declaration, so that line numbers stay right.
    std::string document(text);
    const auto start = std::ranges::find_if_not(document, isBlank) - document.begin();
    if (const auto end = document.find("?>"); text.substr(start).starts_with("<?xml") && end != std::string::npos)
        std::rotate(document.begin(), document.begin() + start, document.begin() + end + 2);

    XmlParseState state{parser.get()};
    XML_SetUserData(parser.get(), &state);
    XML_SetElementHandler(parser.get(), openElement, closeElement);
    if (XML_Parse(parser.get(), document.data(), static_cast<int>(document.size()), XML_TRUE) != XML_STATUS_OK)
        return failAtLine(state.line(), "{}", describeXmlError(state));
    return std::move(state.openElements.front().children.front());
}

} // namespace toroid
