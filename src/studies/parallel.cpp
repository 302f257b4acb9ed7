// SPDX-License-Identifier: GPL-3.0-only
#include "studies/parallel.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <numeric>
#include <thread>

namespace toroid {

Result<> forEachInParallel(std::size_t count, const Progress& progress,
                           const std::function<Result<>(std::size_t index, const Progress&)>& work)
{
    std::mutex mutex;
    std::vector<double> fractionsDone(count);
    Result<> status;
    std::atomic<std::size_t> next = 0;
    const auto workOnNext = [&] {
        for (auto index = next++; index < count; index = next++) {
            const auto report = [&](double fractionDone) {
                const std::scoped_lock lock(mutex);
                fractionsDone[index] = fractionDone;
                const double mean =
                    std::reduce(fractionsDone.begin(), fractionsDone.end()) / static_cast<double>(count);
                return status && progress.report(mean).has_value();
            };
            auto result = report(0) ? work(index, {report}) : fail("cancelled");
            const std::scoped_lock lock(mutex);
            fractionsDone[index] = 1;
            if (status)
                status = std::move(result);
        }
    };
    {
        std::vector<std::jthread> threads(
            std::min<std::size_t>(std::max(1U, std::thread::hardware_concurrency()), count));
        for (auto& thread : threads)
            thread = std::jthread(workOnNext);
    }
    return status;
}

} // namespace toroid
