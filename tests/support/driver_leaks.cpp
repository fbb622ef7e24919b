// lavapipe's compiler leaks a little for each shader, and so does the driver, which is unloaded before leaks are
// sought. NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming): LeakSanitizer's own name.
extern "C" const char* __lsan_default_suppressions() { return "leak:libLLVM\nleak:<unknown module>"; }
