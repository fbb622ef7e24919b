// compile_hlsl DLL ENTRY PROFILE FILE: compiles a shader with FXC or DXC, whichever the DLL is, and prints its
// messages. Its status is 3 if the shader is refused, since Wine's own failures have 1.
#include <windows.h>
// These need that.
#include <d3dcompiler.h>

#include <fstream>
#include <iostream>
#include <string>

/// The calls that are needed of DXC's interfaces, which MinGW has no header for.
struct DxcResult : IUnknown {
    virtual HRESULT status(HRESULT* status) = 0;
    virtual HRESULT code(ID3DBlob** code) = 0;
    virtual HRESULT messages(ID3DBlob** messages) = 0;
};

struct DxcText {
    const void* bytes;
    std::size_t size;
    UINT encoding;
};

struct DxcCompiler : IUnknown {
    virtual HRESULT compile(const DxcText* source, LPCWSTR* arguments, UINT32 count, IUnknown* includer, REFIID type,
                            DxcResult** result) = 0;
};

namespace {

constexpr GUID kCompilerClass{0x73e22d93, 0xe6ce, 0x47f3, {0xb5, 0xbf, 0xf0, 0x66, 0x4f, 0x39, 0xc1, 0xb0}};
constexpr GUID kCompilerType{0x228b4687, 0x5a6a, 0x4730, {0x90, 0x0c, 0x97, 0x02, 0xb2, 0x20, 0x3f, 0x54}};
constexpr GUID kResultType{0x58346cda, 0xdde7, 0x4497, {0x94, 0x61, 0x6f, 0x87, 0xaf, 0x5e, 0x06, 0x59}};

template <class Function>
Function call_in(HMODULE dll, const char* name) {
    return reinterpret_cast<Function>(reinterpret_cast<void*>(GetProcAddress(dll, name)));
}

}  // namespace

int main(int count, char** words) {
    HMODULE dll = count == 5 ? LoadLibraryA(words[1]) : nullptr;
    if (dll == nullptr) return 2;
    const std::string entry = words[2];
    const std::string profile = words[3];
    const std::string source(std::istreambuf_iterator<char>(std::ifstream(words[4]).rdbuf()), {});
    ID3DBlob* code = nullptr;
    ID3DBlob* messages = nullptr;
    HRESULT status = E_FAIL;
    // The flags are wgpu's.
    if (const auto fxc = call_in<pD3DCompile>(dll, "D3DCompile")) {
        status = fxc(source.data(), source.size(), "shader", nullptr, nullptr, entry.c_str(), profile.c_str(),
                     D3DCOMPILE_ENABLE_STRICTNESS, 0, &code, &messages);
    } else {
        DxcCompiler* dxc = nullptr;
        DxcResult* result = nullptr;
        call_in<HRESULT (*)(REFCLSID, REFIID, DxcCompiler**)>(dll, "DxcCreateInstance")(kCompilerClass, kCompilerType,
                                                                                        &dxc);
        const std::wstring wide_entry(entry.begin(), entry.end());
        const std::wstring wide_profile(profile.begin(), profile.end());
        LPCWSTR arguments[] = {L"-E",   wide_entry.c_str(), L"-T", wide_profile.c_str(), L"-HV", L"2018",
                               L"-Ges", L"-no-warnings"};
        const DxcText text{.bytes = source.data(), .size = source.size(), .encoding = CP_UTF8};
        dxc->compile(&text, arguments, ARRAYSIZE(arguments), nullptr, kResultType, &result);
        result->status(&status);
        result->messages(&messages);
    }
    if (messages != nullptr)
        std::cout.write(static_cast<const char*>(messages->GetBufferPointer()), messages->GetBufferSize());
    return FAILED(status) ? 3 : 0;
}
