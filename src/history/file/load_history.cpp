// SPDX-License-Identifier: GPL-3.0-only
#include "history/file/load_history.h"

#include "history/file/checksums.h"

#include <protozero/buffer_string.hpp>
#include <protozero/exception.hpp>
#include <protozero/varint.hpp>

namespace toroid {
namespace {

/// A sample is stored as its time and the six members of Load, each as its difference from the sample before.
using SampleValues = std::array<std::int64_t, 7>;
constexpr std::size_t sampleTimeIndex = 0;

SampleValues sampleValuesFor(Time time, const Load& load)
{
    return {unixSeconds(time), load.busyUnits, load.waitingUnits, load.runningJobs,
            load.waitingJobs,  load.watts,     load.capWatts};
}

/// Adds a load to every bin that it overlaps, weighted by the overlap.
void addLoadToBins(LoadSeries& series, const Load& load, TimeSpan period)
{
    const auto binCount = static_cast<double>(series.bins.size());
    const auto binPosition = [&](Time time) {
        const auto spanFraction =
            static_cast<double>((time - series.span.from).count()) / static_cast<double>(series.span.length().count());
        return std::clamp(spanFraction * binCount, 0.0, binCount);
    };
    const double end = binPosition(period.until);
    for (double position = binPosition(period.from); position < end;) {
        const auto index = static_cast<std::size_t>(position);
        const double next = std::min(end, static_cast<double>(index + 1));
        const auto weightByOverlap = [&](std::int64_t value) { return static_cast<double>(value) * (next - position); };
        auto& bin = series.bins[index];
        bin.busyUnits += weightByOverlap(load.busyUnits);
        bin.waitingUnits += weightByOverlap(load.waitingUnits);
        bin.runningJobs += weightByOverlap(load.runningJobs);
        bin.waitingJobs += weightByOverlap(load.waitingJobs);
        bin.watts += weightByOverlap(load.watts);
        bin.capWatts += weightByOverlap(load.capWatts);
        position = next;
    }
}

} // namespace

void LoadHistoryWriter::record(Time time, const Load& load)
{
    if (std::exchange(m_lastLoad, load) == load)
        return;
    if (!m_samples.empty() && m_samples.back().time == time)
        m_samples.pop_back();
    m_samples.push_back({time, load});
}

Result<> LoadHistoryWriter::flush(Database& database, std::int64_t chunk)
{
    if (m_samples.empty())
        return {};
    std::string bytes;
    SampleValues previousValues{};
    for (const auto& sample : m_samples) {
        const auto row = sampleValuesFor(sample.time, sample.load);
        for (std::size_t i = 0; i < row.size(); ++i)
            protozero::add_varint_to_buffer(&bytes, protozero::encode_zigzag64(row[i] - previousValues[i]));
        previousValues = row;
    }
    const auto firstTime = m_samples.front().time;
    m_samples.clear();
    return database.run(tables::load.replaceStatement(), chunk, firstTime, Blob{bytes});
}

Result<LoadSeries> readLoad(Database& database, TimeSpan span, int binCount)
{
    LoadSeries series{span, std::vector<MeanLoad>(span.length() > Seconds() ? binCount : 0)};
    if (!series.bins.empty())
        TRY(forEachLoad(database, span,
                        [&](const Load& load, TimeSpan period) { addLoadToBins(series, load, period); }));
    return series;
}

Result<> forEachLoad(Database& database, TimeSpan span, const std::function<void(const Load&, TimeSpan)>& visit)
{
    const auto visitSample = [&](const SampleValues& row, std::int64_t until) {
        const TimeSpan period{std::max(span.from, fromUnixSeconds(row[sampleTimeIndex])),
                              std::min(span.until, fromUnixSeconds(until))};
        if (period.from < period.until)
            visit({row[1], row[2], row[3], row[4], row[5], row[6]}, period);
    };

    auto chunks = TRY(tables::load.select(database, {.selectList = "samples",
                                                     .range = "first_time <= ?2 AND first_time >= coalesce((SELECT "
                                                              "max(first_time) FROM load WHERE first_time <= ?1), ?1)",
                                                     .orderAndLimit = "ORDER BY first_time, chunk"}));
    chunks.with(span.from, span.until);
    SampleValues current = sampleValuesFor(span.from, {});
    try {
        while (TRY(chunks.step())) {
            const auto bytes = chunks.bytes(0);
            SampleValues row{};
            for (const char* next = bytes.begin(); next != bytes.end();) {
                for (auto& value : row)
                    value += protozero::decode_zigzag64(protozero::decode_varint(&next, bytes.end()));
                visitSample(current, row[sampleTimeIndex]);
                current = row;
            }
        }
    } catch (const protozero::exception& error) {
        return fail("{}: the load history is damaged: {}", database.name(), error.what());
    }
    visitSample(current, unixSeconds(span.until));
    return {};
}

} // namespace toroid
