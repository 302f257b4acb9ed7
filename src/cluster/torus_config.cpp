// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/torus_config.h"

namespace toroid {
namespace {

/// Adds `overrides`, which replace the images of the same kind.
void overlay(Images& images, const Images& overrides)
{
    for (const auto& image : overrides) {
        std::erase_if(images, [&](const Image& existing) { return existing.kind == image.kind; });
        images.push_back(image);
    }
    std::ranges::sort(images, {}, &Image::kind);
}

} // namespace

Images TorusConfig::imagesFor(const Images& requestedImages, const Footprint& footprint) const
{
    const auto definition = std::ranges::find(blocks, footprint, &BlockDefinition::footprint);
    auto images = definition != blocks.end() ? definition->images : Images();
    overlay(images, requestedImages);
    std::erase_if(images, [&](const Image& image) { return std::ranges::count(defaultImages, image) > 0; });
    return images;
}

Images TorusConfig::withDefaults(const Images& images) const
{
    auto merged = defaultImages;
    overlay(merged, images);
    return merged;
}

} // namespace toroid
