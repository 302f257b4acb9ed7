// SPDX-License-Identifier: GPL-3.0-only
#pragma once

// Code that visits stored members needs every fields() function, because the types contain each other.
#include "history/codec/stored_boots.h"
#include "history/codec/stored_config.h"
#include "history/codec/stored_events.h"
#include "history/codec/stored_execution.h"
#include "history/codec/stored_imports.h"
#include "history/codec/stored_job_request.h"
#include "history/codec/stored_layouts.h"
#include "history/codec/stored_modes.h"
#include "history/codec/stored_power.h"
#include "history/codec/stored_state.h"
