#pragma once

/// Declares a function that the npm package provides, in one of its modules of imports.
#define BRAZIER_IMPORT(module, name) extern "C" __attribute__((import_module(module), import_name(name)))

/// Defines a function that the npm package calls, outside the C API.
#define BRAZIER_TO_PAGE(name) extern "C" __attribute__((export_name(name)))
