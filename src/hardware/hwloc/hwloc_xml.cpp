// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/hwloc/hwloc_xml.h"

#include "base/text.h"

#include <hwloc.h>

#include <algorithm>
#include <array>
#include <memory>

namespace toroid {
namespace {

using Bitmap = std::unique_ptr<hwloc_bitmap_s, decltype(&hwloc_bitmap_free)>;

/// Sizes are limited to 64 TiB, so that sums can't overflow.
constexpr std::int64_t largestSize = std::int64_t{1} << 46U;
constexpr std::int64_t largestOsIndex = 1 << 20;

constexpr auto numberAttributes = std::to_array<std::string_view>(
    {"os_index", "local_memory", "cache_size", "depth", "cache_type", "kind", "subkind", "osdev_type"});
constexpr auto textAttributes =
    std::to_array<std::string_view>({"name", "subtype", "pci_busid", "pci_type", "bridge_type", "bridge_pci"});

Bitmap emptyBitmap()
{
    return {hwloc_bitmap_alloc(), hwloc_bitmap_free};
}

std::string attributeText(std::string_view name, std::string_view value)
{
    auto text = fmt::format(" {}=\"", name);
    for (const char c : value) {
        switch (c) {
        case '&': text += "&amp;"; break;
        case '<': text += "&lt;"; break;
        case '>': text += "&gt;"; break;
        case '"': text += "&quot;"; break;
        default: text += isBlank(c) ? ' ' : c;
        }
    }
    return text + '"';
}

/// A mask is a comma-separated list of 32-bit words, of which the inner ones may be empty: `0x0000ffff,,0x0`.
bool isMask(std::string_view text)
{
    const auto isHexWord = [](std::string_view word) {
        return word.empty() || word == "0xf...f"
               || (word.starts_with("0x") && word.size() > 2 && word.size() <= 10
                   && word.find_first_not_of("0123456789abcdefABCDEF", 2) == std::string_view::npos);
    };
    return text.starts_with("0x") && !text.ends_with(',') && std::ranges::all_of(split(text, ','), isHexWord);
}

Result<Bitmap> parseMask(const XmlElement& object, std::string_view name)
{
    const std::string text(object[name]);
    auto mask = emptyBitmap();
    if (text.empty())
        return failAtLine(object.line, "this {} has no {}", object["type"], name);
    if (!isMask(text) || hwloc_bitmap_sscanf(mask.get(), text.c_str()) != 0)
        return failAtLine(object.line, "{}: '{}' is not a mask such as 0x000000ff", name, excerpt(text));
    return mask;
}

Result<std::string> rewritePlainAttributes(const XmlElement& object)
{
    std::string text;
    for (const auto& [name, value] : object.attributes) {
        if (std::ranges::count(numberAttributes, name) > 0) {
            const auto number = parseInteger(trimmed(value));
            if (!number || *number < 0 || *number > largestSize)
                return failAtLine(object.line, "{}: '{}' is not a whole number up to {}", name, excerpt(value),
                                  largestSize);
            text += attributeText(name, std::to_string(*number));
        } else if (std::ranges::count(textAttributes, name) > 0) {
            text += attributeText(name, value);
        }
    }
    return text;
}

bool hasCpuAndNodeSets(hwloc_obj_type_t type)
{
    return hwloc_obj_type_is_normal(type) != 0 || hwloc_obj_type_is_memory(type) != 0;
}

struct RewrittenObject {
    hwloc_obj_type_t type = HWLOC_OBJ_MACHINE;
    Bitmap cpus = emptyBitmap();
    std::string text;
};

/// Checks each object of the XML, and writes it again with only the attributes that hwloc needs.
class Rewriter {
public:
    explicit Rewriter(bool isVersion1)
        : m_isVersion1(isVersion1)
    {
    }

    Result<std::string> rewriteMachine(const XmlElement& element);

private:
    [[nodiscard]] Result<hwloc_obj_type_t> parseType(const XmlElement& element) const;
    [[nodiscard]] bool mayContain(hwloc_obj_type_t outer, hwloc_obj_type_t inner) const;
    Result<> writeCpuAndNodeSets(const XmlElement& element, RewrittenObject& object);
    Result<> writeChildren(const XmlElement& element, RewrittenObject& object);
    Result<RewrittenObject> rewrite(const XmlElement& element, const RewrittenObject* parent);

    /// In hwloc 1, NUMA nodes contain their CPUs or are missing altogether, and all caches have one type.
    bool m_isVersion1;
    Bitmap m_seenThreads = emptyBitmap();
    Bitmap m_seenNumaNodes = emptyBitmap();
};

Result<hwloc_obj_type_t> Rewriter::parseType(const XmlElement& element) const
{
    const std::string name(element["type"]);
    auto type = HWLOC_OBJ_MACHINE;
    if (m_isVersion1 && name == "Cache")
        return HWLOC_OBJ_L1CACHE;
    if (m_isVersion1 && name == "System")
        return failAtLine(element.line, "this file holds several machines; export one node");
    if (hwloc_type_sscanf(name.c_str(), &type, nullptr, 0) != 0)
        return failAtLine(element.line, "'{}' is not a type of hwloc object", excerpt(name));
    return type;
}

bool Rewriter::mayContain(hwloc_obj_type_t outer, hwloc_obj_type_t inner) const
{
    if (inner == HWLOC_OBJ_MACHINE)
        return false;
    if (!hasCpuAndNodeSets(inner))
        return inner == HWLOC_OBJ_MISC || (outer != HWLOC_OBJ_MISC && (m_isVersion1 || outer != HWLOC_OBJ_NUMANODE));
    if (outer == HWLOC_OBJ_NUMANODE)
        return m_isVersion1;
    if (outer == HWLOC_OBJ_MEMCACHE)
        return hwloc_obj_type_is_memory(inner) != 0;
    return hasCpuAndNodeSets(outer) && outer != HWLOC_OBJ_PU;
}

Result<> Rewriter::writeCpuAndNodeSets(const XmlElement& element, RewrittenObject& object)
{
    // hwloc's `complete_` sets only add offline CPUs and nodes, so they are written as copies of the plain sets.
    object.cpus = TRY(parseMask(element, "cpuset"));
    object.text += attributeText("cpuset", element["cpuset"]) + attributeText("complete_cpuset", element["cpuset"]);
    auto nodes = emptyBitmap();
    if (!m_isVersion1 || object.type == HWLOC_OBJ_NUMANODE || !element["nodeset"].empty()) {
        nodes = TRY(parseMask(element, "nodeset"));
        object.text +=
            attributeText("nodeset", element["nodeset"]) + attributeText("complete_nodeset", element["nodeset"]);
    }
    const bool isThread = object.type == HWLOC_OBJ_PU;
    if (!isThread && object.type != HWLOC_OBJ_NUMANODE)
        return {};

    const auto* objectSet = isThread ? object.cpus.get() : nodes.get();
    auto* seenSet = isThread ? m_seenThreads.get() : m_seenNumaNodes.get();
    const auto index = parseInteger(trimmed(element["os_index"]));
    if (hwloc_bitmap_weight(objectSet) != 1 || index != hwloc_bitmap_first(objectSet) || index > largestOsIndex)
        return failAtLine(element.line, "this {}'s os_index and {} disagree", element["type"],
                          isThread ? "cpuset" : "nodeset");
    if (hwloc_bitmap_intersects(seenSet, objectSet) != 0)
        return failAtLine(element.line, "{} {} is there twice", element["type"], element["os_index"]);
    hwloc_bitmap_or(seenSet, seenSet, objectSet);
    return {};
}

Result<> Rewriter::writeChildren(const XmlElement& element, RewrittenObject& object)
{
    std::vector<RewrittenObject> children;
    const auto siblingCpus = emptyBitmap();
    for (const auto& child : element.children) {
        if (child.name == "info")
            object.text += fmt::format("<info{}{}/>\n", attributeText("name", child["name"]),
                                       attributeText("value", child["value"]));
        if (child.name != "object")
            continue;
        children.push_back(TRY(rewrite(child, &object)));
        const auto* cpus = children.back().cpus.get();
        if (hwloc_bitmap_isincluded(cpus, object.cpus.get()) == 0)
            return failAtLine(child.line, "this {} has CPUs that the {} around it lacks", child["type"],
                              element["type"]);
        if (hwloc_obj_type_is_normal(children.back().type) == 0)
            continue;
        if (hwloc_bitmap_intersects(cpus, siblingCpus.get()) != 0)
            return failAtLine(child.line, "this {} has CPUs of an object beside it", child["type"]);
        hwloc_bitmap_or(siblingCpus.get(), siblingCpus.get(), cpus);
    }
    std::ranges::stable_sort(children, [](const RewrittenObject& left, const RewrittenObject& right) {
        return hwloc_bitmap_compare_first(left.cpus.get(), right.cpus.get()) < 0;
    });
    for (const auto& child : children)
        object.text += child.text;
    return {};
}

Result<RewrittenObject> Rewriter::rewrite(const XmlElement& element, const RewrittenObject* parent)
{
    RewrittenObject object{TRY(parseType(element))};
    if (parent != nullptr ? !mayContain(parent->type, object.type) : object.type != HWLOC_OBJ_MACHINE)
        return failAtLine(element.line, "a {} can't be {}", excerpt(element["type"]),
                          parent != nullptr ? fmt::format("inside a {}", hwloc_obj_type_string(parent->type))
                                            : "the outermost object, which is the Machine");
    // The type comes first, as it decides what the other attributes mean.
    object.text = "<object" + attributeText("type", element["type"]) + TRY(rewritePlainAttributes(element));
    if (hasCpuAndNodeSets(object.type))
        TRY(writeCpuAndNodeSets(element, object));
    object.text += ">\n";
    TRY(writeChildren(element, object));
    object.text += "</object>\n";
    return object;
}

Result<std::string> Rewriter::rewriteMachine(const XmlElement& element)
{
    auto machine = TRY(rewrite(element, nullptr));
    if (hwloc_bitmap_iszero(m_seenThreads.get()) != 0)
        return failAtLine(element.line, "the machine has no CPUs (objects of type PU)");
    if (hwloc_bitmap_iszero(m_seenNumaNodes.get()) == 0) {
        if (hwloc_bitmap_isincluded(m_seenNumaNodes.get(), TRY(parseMask(element, "nodeset")).get()) == 0)
            return failAtLine(element.line, "the machine's nodeset lacks some of its NUMA nodes");
    } else if (!m_isVersion1) {
        return failAtLine(element.line, "the machine has no NUMA node");
    }
    return std::move(machine.text);
}

} // namespace

Result<std::string> checkedHwlocXml(const XmlElement& root)
{
    if (root.name != "topology")
        return failAtLine(root.line,
                          "this is not an hwloc topology: it starts with <{}>; write the file with lstopo --of xml",
                          excerpt(root.name));
    const auto version = root["version"];
    const auto major = version.empty() ? 1 : parseInteger(version.substr(0, version.find('.'))).value_or(0);
    if (major < 1)
        return failAtLine(root.line, "'{}' is not a version of hwloc's XML", excerpt(version));
    if (major > 2)
        return failAtLine(
            root.line,
            "this is XML of hwloc {}, and only 1 and 2 are read; convert it with the lstopo that wrote it: "
            "lstopo -i FILE --export-xml-flags v2 converted.xml",
            major);

    const auto isObject = [](const XmlElement& element) { return element.name == "object"; };
    if (const auto count = std::ranges::count_if(root.children, isObject); count != 1)
        return failAtLine(root.line, "a topology holds one machine, and this one holds {}", count);
    const auto machine = TRY(Rewriter(major == 1).rewriteMachine(*std::ranges::find_if(root.children, isObject)));
    return fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!DOCTYPE topology SYSTEM \"{}\">\n"
                       "<topology{}>\n{}</topology>\n",
                       major == 1 ? "hwloc.dtd" : "hwloc2.dtd", major == 1 ? "" : " version=\"2.0\"", machine);
}

} // namespace toroid
