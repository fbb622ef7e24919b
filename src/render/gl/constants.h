// The numbers of OpenGL that the presenter uses, so that building it needs no header of OpenGL's. `kDepthTest` is
// GL_DEPTH_TEST.
#pragma once

#include <cstdint>

namespace brazier::gl {

using Enum = std::uint32_t;

inline constexpr Enum kNone = 0x0, kZero = 0x0, kOne = 0x1, kTriangles = 0x4, kLequal = 0x203, kGequal = 0x206,
                      kOneMinusSrcColor = 0x301, kOneMinusSrcAlpha = 0x303, kFuncAdd = 0x8006, kFill = 0x1B02,
                      kFront = 0x404, kBack = 0x405, kFrontAndBack = 0x408, kFrontLeft = 0x400, kBackLeft = 0x402;
inline constexpr Enum kVersion = 0x1F02, kExtensions = 0x1F03, kNumExtensions = 0x821D, kContextProfileMask = 0x9126,
                      kContextCompatibilityProfileBit = 0x2, kMaxTextureSize = 0xD33, kMaxDrawBuffers = 0x8824;
inline constexpr Enum kAlphaTest = 0xBC0, kBlend = 0xBE2, kClipDistance0 = 0x3000, kColorLogicOp = 0xBF2,
                      kCullFace = 0xB44, kDepthClamp = 0x864F, kDepthTest = 0xB71, kFramebufferSrgb = 0x8DB9,
                      kPolygonOffsetFill = 0x8037, kPolygonSmooth = 0xB41, kRasterizerDiscard = 0x8C89,
                      kSampleAlphaToCoverage = 0x809E, kSampleAlphaToOne = 0x809F, kSampleCoverage = 0x80A0,
                      kSampleMask = 0x8E51, kScissorTest = 0xC11, kStencilTest = 0xB90;
inline constexpr Enum kBlendSrcRgb = 0x80C9, kBlendDstRgb = 0x80C8, kBlendSrcAlpha = 0x80CB, kBlendDstAlpha = 0x80CA,
                      kBlendEquationRgb = 0x8009, kBlendEquationAlpha = 0x883D, kColorWritemask = 0xC23,
                      kDepthWritemask = 0xB72, kDepthFunc = 0xB74, kDepthRange = 0xB70, kPolygonMode = 0xB40,
                      kViewport = 0xBA2, kClipOrigin = 0x935C, kClipDepthMode = 0x935D, kUpperLeft = 0x8CA2,
                      kZeroToOne = 0x935F;
inline constexpr Enum kUnpackAlignment = 0xCF5, kUnpackRowLength = 0xCF2, kUnpackImageHeight = 0x806E,
                      kUnpackSkipPixels = 0xCF4, kUnpackSkipRows = 0xCF3, kUnpackSkipImages = 0x806D,
                      kUnpackSwapBytes = 0xCF0;
inline constexpr Enum kArrayBuffer = 0x8892, kArrayBufferBinding = 0x8894, kPixelUnpackBuffer = 0x88EC,
                      kPixelUnpackBufferBinding = 0x88EF, kUniformBuffer = 0x8A11, kUniformBufferBinding = 0x8A28,
                      kUniformBufferStart = 0x8A29, kUniformBufferSize = 0x8A2A, kVertexArrayBinding = 0x85B5,
                      kStreamDraw = 0x88E0;
inline constexpr Enum kCurrentProgram = 0x8B8D, kVertexShader = 0x8B31, kFragmentShader = 0x8B30,
                      kCompileStatus = 0x8B81, kLinkStatus = 0x8B82;
inline constexpr Enum kActiveTexture = 0x84E0, kTexture0 = 0x84C0, kTexture2d = 0xDE1, kTexture2dArray = 0x8C1A,
                      kTextureBinding2d = 0x8069, kTextureBinding2dArray = 0x8C1D, kSamplerBinding = 0x8919,
                      kTextureMinFilter = 0x2801, kTextureMagFilter = 0x2800, kTextureWrapS = 0x2802,
                      kTextureWrapT = 0x2803, kTextureMaxLevel = 0x813D, kTextureSwizzleA = 0x8E45, kNearest = 0x2600,
                      kLinear = 0x2601, kLinearMipmapLinear = 0x2703, kClampToEdge = 0x812F;
inline constexpr Enum kDrawFramebuffer = 0x8CA9, kReadFramebuffer = 0x8CA8, kDrawFramebufferBinding = 0x8CA6,
                      kReadFramebufferBinding = 0x8CAA, kDrawBuffer0 = 0x8825, kReadBuffer = 0xC02, kColor = 0x1800,
                      kDepth = 0x1801, kStencil = 0x1802, kColorAttachment0 = 0x8CE0, kDepthAttachment = 0x8D00,
                      kDepthStencilAttachment = 0x821A, kColorBufferBit = 0x4000, kDepthBufferBit = 0x100;
inline constexpr Enum kAttachmentObjectType = 0x8CD0, kAttachmentComponentType = 0x8211,
                      kAttachmentColorEncoding = 0x8210, kAttachmentRedSize = 0x8212, kAttachmentAlphaSize = 0x8215,
                      kAttachmentDepthSize = 0x8216, kAttachmentStencilSize = 0x8217;
inline constexpr Enum kRgb = 0x1907, kRgba = 0x1908, kRgbaInteger = 0x8D99, kSrgb = 0x8C40, kDepthComponent = 0x1902,
                      kDepthStencil = 0x84F9, kRgb8 = 0x8051, kRgba8 = 0x8058, kSrgb8Alpha8 = 0x8C43, kRgb565 = 0x8D62,
                      kRgb10A2 = 0x8059, kR11fG11fB10f = 0x8C3A, kRgb16f = 0x881B, kRgba16f = 0x881A, kRgba32f = 0x8814,
                      kRgba32ui = 0x8D70, kDepthComponent16 = 0x81A5, kDepthComponent24 = 0x81A6,
                      kDepthComponent32 = 0x81A7, kDepthComponent32f = 0x8CAC, kDepth24Stencil8 = 0x88F0,
                      kDepth32fStencil8 = 0x8CAD;
inline constexpr Enum kUnsignedByte = 0x1401, kUnsignedInt = 0x1405, kFloat = 0x1406, kUnsignedInt2101010Rev = 0x8368,
                      kUnsignedInt248 = 0x84FA, kFloat32UnsignedInt248Rev = 0x8DAD;

}  // namespace brazier::gl
