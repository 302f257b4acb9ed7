// SPDX-License-Identifier: GPL-3.0-only
#include "backends/open/open_backend.h"

#include "backends/emulated/emulated_backend.h"
#include "backends/local/local_client.h"
#include "backends/recorded/recorded_backend.h"

namespace toroid {

Result<std::unique_ptr<Backend>> openBackend(const std::string& path, FileAccess access)
{
    auto database = TRY(openHistory(path, access));
    switch (TRY(readBackendKind(database))) {
    case BackendKind::Local: return TRY(LocalClient::adopt(std::move(database), path));
    case BackendKind::Emulated: return TRY(EmulatedBackend::adopt(std::move(database)));
    default: return TRY(RecordedBackend::open(std::move(database)));
    }
}

} // namespace toroid
