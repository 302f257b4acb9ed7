// SPDX-License-Identifier: GPL-3.0-only
#include "base/shared_text.h"

#include <mutex>
#include <unordered_map>

namespace toroid {
namespace {

struct TextPool {
    std::mutex mutex;
    /// Each key is a view of the text that it maps to.
    std::unordered_map<std::string_view, std::weak_ptr<const std::string>> texts;
};

} // namespace

SharedText::SharedText(std::string_view text)
{
    // Each text holds a reference to the pool, because a text may outlive this static variable at exit.
    static const auto thePool = std::make_shared<TextPool>();
    if (text.empty())
        return;
    const std::scoped_lock lock(thePool->mutex);
    if (const auto existingEntry = thePool->texts.find(text); existingEntry != thePool->texts.end()) {
        m_text = existingEntry->second.lock();
        if (m_text)
            return;
        // The entry has expired: another thread is deleting that text.
        thePool->texts.erase(existingEntry);
    }
    const auto release = [pool = thePool](const std::string* releasedText) {
        const std::scoped_lock deletionLock(pool->mutex);
        if (const auto entry = pool->texts.find(*releasedText); entry != pool->texts.end() && entry->second.expired())
            pool->texts.erase(entry);
        delete releasedText;
    };
    m_text = {new std::string(text), release};
    thePool->texts.emplace(*m_text, m_text);
}

} // namespace toroid
