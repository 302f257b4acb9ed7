// SPDX-License-Identifier: GPL-3.0-only
#include "history/import/json_rows.h"

#include "history/import/json_cells.h"

namespace toroid {
namespace {

/// Cuts the elements of the top-level `jobs` out of text that comes in pieces. A dump may be larger than the memory.
class JsonJobCutter {
public:
    explicit JsonJobCutter(const JsonRowVisitor& visit)
        : m_visit(visit)
    {
    }

    Result<> add(std::string_view block)
    {
        for (const char c : block) {
            m_line += c == '\n' ? 1 : 0;
            const bool wasInJob = isInJob();
            follow(c);
            if (!wasInJob && isInJob())
                m_jobLine = m_line;
            if (wasInJob || isInJob())
                m_job += c;
            if (wasInJob && !isInJob())
                TRY(visitJob());
        }
        return {};
    }

    Result<> finish() const
    {
        return m_depth > 0 ? m_visit(fail("the JSON is cut short"), isInJob() ? m_jobLine : m_line) : Result<>();
    }

private:
    /// The file's object is at depth 1, and the list of jobs at 2.
    [[nodiscard]] bool isInJob() const { return m_depth > 2 && m_topLevelKey == "jobs"; }

    void follow(char c)
    {
        if (m_isInString) {
            m_isInString = m_isEscaped || c != '"';
            m_isEscaped = !m_isEscaped && c == '\\';
            if (m_isInString && m_depth == 1)
                m_topLevelKey += c;
        } else if (c == '"' && m_depth > 0) {
            m_isInString = true;
            if (m_depth == 1)
                m_topLevelKey.clear();
        } else if (c == '{' || (c == '[' && m_depth > 0)) {
            ++m_depth;
        } else if ((c == '}' || c == ']') && m_depth > 0) {
            --m_depth;
        }
    }

    Result<> visitJob()
    {
        const auto rows = rowsOfJsonJob(std::exchange(m_job, {}));
        if (!rows)
            return m_visit(tl::make_unexpected(rows.error()), m_jobLine);
        for (const auto& cells : *rows)
            TRY(m_visit(cells, m_jobLine));
        return {};
    }

    const JsonRowVisitor& m_visit;
    std::string m_topLevelKey;
    std::string m_job;
    std::size_t m_depth = 0;
    std::size_t m_line = 1;
    std::size_t m_jobLine = 1;
    bool m_isInString = false;
    bool m_isEscaped = false;
};

} // namespace

Result<> forEachJsonRow(const JobListText& text, const Progress& progress, const JsonRowVisitor& visit)
{
    JsonJobCutter cutter(visit);
    std::size_t bytesRead = 0;
    TRY(text.forEachBlock([&](std::string_view block) -> Result<> {
        TRY(cutter.add(block));
        bytesRead += block.size();
        return progress.report(std::min(1.0, static_cast<double>(bytesRead) / static_cast<double>(text.size() + 1)));
    }));
    return cutter.finish();
}

std::vector<Words> firstJsonRows(std::string_view start)
{
    constexpr std::size_t rowCount = 20;
    std::vector<Words> rows;
    const JsonRowVisitor collect = [&](const Result<Words>& cells, std::size_t /*line*/) {
        if (cells)
            rows.push_back(*cells);
        return rows.size() < rowCount ? Result<>() : fail("enough");
    };
    std::ignore = JsonJobCutter(collect).add(start);
    return rows;
}

} // namespace toroid
