// SPDX-License-Identifier: GPL-3.0-only
#include "history/file/load_history.h"

#include "base/fraction.h"
#include "cluster/tracked_resources.h"
#include "history/file/checksums.h"
#include "history/file/replay.h"
#include "slurmtext/resource_values.h"

#include <numeric>
#include <protozero/buffer_string.hpp>
#include <protozero/exception.hpp>
#include <protozero/varint.hpp>

namespace toroid {
namespace {

/// A sample is stored as its time and the first six members of Load, each as its difference from the sample before.
using SampleValues = std::array<std::int64_t, 7>;
constexpr std::size_t sampleTimeIndex = 0;

SampleValues sampleValuesFor(Time time, const Load& load)
{
    return {unixSeconds(time), load.busyUnits, load.waitingUnits, load.runningJobs,
            load.waitingJobs,  load.watts,     load.capWatts};
}

/// The `resources` of a row: the counts of GRES and of licences, their names, and then for each sample the memory and
/// each of those amounts, as differences from the sample before. It is empty if they would all be 0.
class ResourceSamples {
public:
    /// The bytes must outlive this.
    explicit ResourceSamples(std::string_view bytes)
        : m_next(bytes.data())
        , m_end(bytes.data() + bytes.size())
    {
        if (m_next == m_end)
            return;
        for (auto* counts : {&m_amounts.busyGres, &m_amounts.busyLicences}) {
            for (auto count = nextNumber(); count > 0; --count)
                counts->items.push_back({nextName()});
        }
    }

    static std::string encode(const auto& samples)
    {
        Load previous;
        for (const auto& sample : samples) {
            previous.busyMemoryMb = std::max(previous.busyMemoryMb, sample.load.busyMemoryMb);
            previous.busyGres.raiseToMax(sample.load.busyGres);
            previous.busyLicences.raiseToMax(sample.load.busyLicences);
        }
        std::string bytes;
        if (previous == Load())
            return bytes;
        previous.busyMemoryMb = 0;
        for (auto* counts : {&previous.busyGres, &previous.busyLicences}) {
            protozero::add_varint_to_buffer(&bytes, counts->items.size());
            for (auto& [name, amount] : counts->items) {
                protozero::add_varint_to_buffer(&bytes, name.size());
                bytes += name;
                amount = 0;
            }
        }
        const auto append = [&](std::int64_t& last, std::int64_t value) {
            protozero::add_varint_to_buffer(&bytes, protozero::encode_zigzag64(value - std::exchange(last, value)));
        };
        for (const auto& sample : samples) {
            append(previous.busyMemoryMb, sample.load.busyMemoryMb);
            for (auto& [name, amount] : previous.busyGres.items)
                append(amount, sample.load.busyGres[name]);
            for (auto& [name, amount] : previous.busyLicences.items)
                append(amount, sample.load.busyLicences[name]);
        }
        return bytes;
    }

    /// Returns a load that has the next sample's resources. Its lists may have amounts of 0.
    const Load& next()
    {
        if (m_next == m_end)
            return m_amounts;
        m_amounts.busyMemoryMb += protozero::decode_zigzag64(nextNumber());
        for (auto* counts : {&m_amounts.busyGres, &m_amounts.busyLicences}) {
            for (auto& item : counts->items)
                item.amount += protozero::decode_zigzag64(nextNumber());
        }
        return m_amounts;
    }

private:
    std::uint64_t nextNumber() { return protozero::decode_varint(&m_next, m_end); }

    std::string nextName()
    {
        const auto length = nextNumber();
        if (std::cmp_greater(length, m_end - m_next))
            throw protozero::end_of_buffer_exception();
        return {std::exchange(m_next, m_next + length), length};
    }

    const char* m_next;
    const char* m_end;
    Load m_amounts;
};

void addToBin(LoadSeries& series, std::size_t index, const Load& load, double weight)
{
    const auto weighted = [weight](std::int64_t value) { return static_cast<double>(value) * weight; };
    auto& bin = series.bins[index];
    bin.busyUnits += weighted(load.busyUnits);
    bin.waitingUnits += weighted(load.waitingUnits);
    bin.runningJobs += weighted(load.runningJobs);
    bin.waitingJobs += weighted(load.waitingJobs);
    bin.watts += weighted(load.watts);
    bin.capWatts += weighted(load.capWatts);
    bin.busyMemoryMb += weighted(load.busyMemoryMb);
    for (const auto& [name, amount] : load.busyGres.items)
        series.busyGres.try_emplace(name, series.bins.size()).first->second[index] += weighted(amount);
    for (const auto& [name, amount] : load.busyLicences.items)
        series.busyLicences.try_emplace(name, series.bins.size()).first->second[index] += weighted(amount);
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
        addToBin(series, index, load, next - position);
        position = next;
    }
}

} // namespace

void LoadHistoryWriter::record(Time time, const Load& load)
{
    if (m_lastLoad == load)
        return;
    m_lastLoad = load;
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
    const auto resources = ResourceSamples::encode(m_samples);
    m_samples.clear();
    return database.run(tables::load.replaceStatement(), chunk, firstTime, Blob{bytes}, Blob{resources});
}

Result<> rewriteLoadHistory(Database& database)
{
    Replay replay(database);
    if (!replay.rewind())
        return {};
    LoadHistoryWriter writer;
    Result<> status;
    auto chunk = replay.chunk();
    const auto record = [&](const ClusterState& state, bool endsChunk) {
        if (state.config)
            writer.record(state.now, state.index.load);
        if (endsChunk && status)
            status = database.run("DELETE FROM load WHERE chunk = ?", chunk);
        if (endsChunk && status)
            status = writer.flush(database, chunk);
        chunk = replay.chunk();
    };
    // What lies beyond a damaged chunk keeps its old samples, and the damage is reported when it is replayed.
    std::ignore = replay.playUntil(endOfTime, [&](const Event& /*event*/, const ClusterState& before) {
        record(before, replay.chunk() != chunk);
    });
    record(replay.state(), /*endsChunk=*/true);
    return status;
}

std::vector<double> LoadSeries::busyFractionsOf(const Count& resource) const
{
    std::vector<double> fractions(bins.size());
    const std::string_view name = resource.name;
    const auto add = [&](const std::vector<double>& means) {
        std::ranges::transform(fractions, means, fractions.begin(), std::plus());
    };
    if (name.starts_with(gresTresPrefix)) {
        for (const auto& [gres, means] : busyGres) {
            if (const auto wanted = name.substr(gresTresPrefix.size()); gres == wanted || gresKind(gres) == wanted)
                add(means);
        }
    } else if (name.starts_with(licenceTresPrefix)) {
        if (const auto found = busyLicences.find(name.substr(licenceTresPrefix.size())); found != busyLicences.end())
            add(found->second);
    } else {
        std::ranges::transform(bins, fractions.begin(),
                               name == tres::memory ? &MeanLoad::busyMemoryMb : &MeanLoad::busyUnits);
    }
    for (auto& value : fractions)
        value = fractionOf(value, resource.amount);
    return fractions;
}

double LoadSeries::meanBusyFractionOf(const Count& resource) const
{
    const auto fractions = busyFractionsOf(resource);
    return fractionOf(std::reduce(fractions.begin(), fractions.end()), fractions.size());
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
    Load current;
    auto since = span.from;
    const auto visitCurrent = [&](Time until) {
        if (const TimeSpan period{std::max(span.from, since), std::min(span.until, until)}; period.from < period.until)
            visit(current, period);
    };
    auto chunks = TRY(tables::load.select(database, {.selectList = "samples, resources",
                                                     .range = "first_time <= ?2 AND first_time >= coalesce((SELECT "
                                                              "max(first_time) FROM load WHERE first_time <= ?1), ?1)",
                                                     .orderAndLimit = "ORDER BY first_time, chunk"}));
    chunks.with(span.from, span.until);
    try {
        while (TRY(chunks.step())) {
            const auto bytes = chunks.bytes(0);
            ResourceSamples resources(chunks.bytes(1));
            SampleValues row{};
            for (const char* next = bytes.begin(); next != bytes.end();) {
                for (auto& value : row)
                    value += protozero::decode_zigzag64(protozero::decode_varint(&next, bytes.end()));
                const auto time = fromUnixSeconds(row[sampleTimeIndex]);
                visitCurrent(time);
                since = time;
                current = resources.next();
                std::tie(current.busyUnits, current.waitingUnits, current.runningJobs, current.waitingJobs,
                         current.watts, current.capWatts) = std::tuple(row[1], row[2], row[3], row[4], row[5], row[6]);
            }
        }
    } catch (const protozero::exception& error) {
        return fail("{}: the load history is damaged: {}", database.name(), error.what());
    }
    visitCurrent(span.until);
    return {};
}

} // namespace toroid
