#include "server/network.h"

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket.hpp>
#include <deque>
#include <list>
#include <utility>

namespace quake {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
namespace websocket = boost::beast::websocket;
using Clock = std::chrono::steady_clock;
using Fault = boost::beast::error_code;
using Tcp = asio::ip::tcp;
using namespace std::chrono_literals;

constexpr auto kLongestRequest = 10s, kLongestResponse = 60s, kLongestFarewell = 2s;
constexpr std::size_t kLongestServerMessage = 128 * std::size_t{1024};
/// Left to grow, the system's buffer would hide minutes of a slow client's backlog.
constexpr int kSendBuffer = 32 * 1024;
constexpr std::string_view kContentPolicy =
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'; img-src data:; "
    "frame-ancestors 'none'";

/// A connection: one HTTP request, which may make it a WebSocket. It lives while any operation on it does.
class Channel final : public Link, public std::enable_shared_from_this<Channel> {
public:
    Channel(Tcp::socket socket, Peers& peers, std::size_t longest_message)
        : stream_(std::move(socket)),
          deadline_(stream_.get_executor()),
          peers_(&peers),
          incoming_(longest_message + 1) {
        Fault ignored;
        std::ignore = stream_.next_layer().set_option(Tcp::no_delay(true), ignored);
        stream_.binary(true);
        stream_.auto_fragment(false);
        stream_.read_message_max(0);  // Its refusal would give no reason. `incoming_` is the limit.
    }

    void serve(const Site& site) {
        hang_up_after(kLongestRequest);
        http::async_read(stream_.next_layer(), request_bytes_, request_,
                         [self = shared_from_this(), &site](Fault fault, std::size_t) {
                             if (!fault) self->answer(site);
                         });
    }

    void dial(const std::string& host) {
        stream_.set_option(websocket::stream_base::decorator(
            [host](websocket::request_type& request) { request.set(http::field::origin, "http://" + host); }));
        stream_.async_handshake(host, "/play", [self = shared_from_this()](Fault fault) {
            if (fault) throw boost::system::system_error(fault);
            self->begin();
        });
    }

    void send(Bytes message) override {
        backlog_ += message.size();
        outgoing_.push_back(std::move(message));
        if (outgoing_.size() == 1) write();
    }

    [[nodiscard]] std::size_t backlog() const override { return backlog_; }

    void close(Reason reason) override {
        peers_ = nullptr;
        if (outgoing_.size() > 1) outgoing_.resize(1);
        hang_up_after(kLongestFarewell);
        // Posted, because this may be called from within a read.
        asio::post(stream_.get_executor(),
                   [self = shared_from_this(),
                    farewell = websocket::close_reason(static_cast<websocket::close_code>(reason.code), reason.text)] {
                       self->stream_.async_close(farewell, [self](Fault) {});
                   });
    }

private:
    void hang_up_after(Clock::duration time) {
        deadline_.expires_after(time);
        deadline_.async_wait([weak = weak_from_this()](Fault cancelled) {
            if (const auto self = weak.lock(); self && !cancelled)
                std::ignore = self->stream_.next_layer().close(cancelled);
        });
    }

    void answer(const Site& site) {
        const auto& request = request_.get();
        const Site::Page* page = site.find(request.target());
        if (request.method() != http::verb::get) {
            respond(http::status::method_not_allowed, "Only GET is served.\n");
        } else if (page != nullptr) {
            respond(http::status::ok, page->content, page->media_type);
        } else if (request.target() != "/play" || !websocket::is_upgrade(request)) {
            respond(http::status::not_found, "There is no such page.\n");
        } else if (!site.admits(request[http::field::origin], request[http::field::host])) {
            respond(http::status::forbidden, "That origin may not play here; see --origin.\n");
        } else {
            stream_.async_accept(request, [self = shared_from_this()](Fault fault) {
                if (!fault) self->begin();
            });
        }
    }

    void respond(http::status status, std::string_view content, std::string_view media_type = "text/plain") {
        response_.result(status);
        response_.keep_alive(false);
        response_.set(http::field::content_type, media_type);
        response_.set(http::field::cache_control, "no-cache");
        response_.set("Content-Security-Policy", kContentPolicy);
        response_.set("X-Content-Type-Options", "nosniff");
        response_.body() = {content.data(), content.size()};
        response_.prepare_payload();
        hang_up_after(kLongestResponse);
        http::async_write(stream_.next_layer(), response_, [self = shared_from_this()](Fault, std::size_t) {});
    }

    void begin() {
        deadline_.cancel();
        Fault ignored;
        std::ignore = stream_.next_layer().set_option(Tcp::socket::send_buffer_size(kSendBuffer), ignored);
        stream_.control_callback([this](websocket::frame_type type, boost::beast::string_view) {
            if (peers_ != nullptr && type != websocket::frame_type::close) peers_->pinged(*this);
        });
        peers_->opened(*this);
        read(0);
    }

    void read(std::size_t held) {
        stream_.async_read_some(
            asio::buffer(incoming_) + held,
            [self = shared_from_this(), held](Fault fault, std::size_t size) { self->take(fault, held + size); });
    }

    void take(Fault fault, std::size_t held) {
        if (peers_ == nullptr) return;
        if (fault) {
            const websocket::close_reason& said = stream_.reason();
            std::optional<Reason> farewell;
            if (fault == websocket::error::closed) farewell = {said.code, {said.reason.data(), said.reason.size()}};
            std::exchange(peers_, nullptr)->closed(*this, farewell);
            hang_up_after(0s);
            return;
        }
        const bool is_whole = stream_.is_message_done() || held == incoming_.size();
        if (is_whole) peers_->received(*this, {incoming_.data(), stream_.got_binary() ? held : 0});
        if (peers_ != nullptr) read(is_whole ? 0 : held);
    }

    void write() {
        stream_.async_write(asio::buffer(outgoing_.front()), [self = shared_from_this()](Fault fault, std::size_t) {
            if (fault) return;  // The read fails too, and reports it.
            self->backlog_ -= self->outgoing_.front().size();
            self->outgoing_.pop_front();
            if (!self->outgoing_.empty()) self->write();
        });
    }

    websocket::stream<Tcp::socket, false> stream_;
    asio::steady_timer deadline_;
    Peers* peers_;  ///< Null once it is closed.

    boost::beast::flat_buffer request_bytes_{8192};
    http::request_parser<http::empty_body> request_;
    http::response<http::span_body<const char>> response_;

    Bytes incoming_;
    std::deque<Bytes> outgoing_;
    std::size_t backlog_ = 0;
};

struct Listener {
    Tcp::acceptor acceptor;
    asio::steady_timer pause;
    const Site& site;
    Peers& peers;
    std::size_t max_connections;
    std::vector<std::weak_ptr<Channel>> channels{};

    void accept() {
        acceptor.async_accept([this](Fault fault, Tcp::socket socket) {
            if (fault) {
                // Out of descriptors, most likely, and to try again at once would starve the matches.
                pause.expires_after(100ms);
                pause.async_wait([this](Fault) { accept(); });
                return;
            }
            std::erase_if(channels, [](const auto& channel) { return channel.expired(); });
            if (channels.size() < max_connections) {
                const auto channel = std::make_shared<Channel>(std::move(socket), peers, kLongestClientMessage);
                channels.push_back(channel);
                channel->serve(site);
            }
            accept();
        });
    }
};

struct Metronome {
    asio::steady_timer timer;
    Clock::duration period;
    std::function<void()> action;

    void wait() {
        timer.expires_at(std::max(timer.expiry() + period, Clock::now() - 1s));
        timer.async_wait([this](Fault) {
            action();
            wait();
        });
    }
};

}  // namespace

double steady_seconds() { return std::chrono::duration<double>(Clock::now().time_since_epoch()).count(); }

struct Network::Loop {
    asio::io_context context{1};
    std::list<Listener> listeners;
    std::list<Metronome> metronomes;
};

Network::Network() : loop_(std::make_unique<Loop>()) {}
Network::~Network() = default;

std::uint16_t Network::listen(const std::string& address, std::uint16_t port, const Site& site, Peers& peers,
                              std::size_t max_connections) {
    try {
        Tcp::acceptor acceptor(loop_->context, {asio::ip::make_address(address), port});
        loop_->listeners.push_back(
            {std::move(acceptor), asio::steady_timer(loop_->context), site, peers, max_connections});
    } catch (const boost::system::system_error& error) {
        throw std::runtime_error("cannot listen on " + address + " at port " + std::to_string(port) + ": " +
                                 error.code().message());
    }
    loop_->listeners.back().accept();
    return loop_->listeners.back().acceptor.local_endpoint().port();
}

void Network::connect(std::uint16_t port, Peers& peers) {
    Tcp::socket socket(loop_->context);
    socket.connect({asio::ip::address_v4::loopback(), port});
    std::make_shared<Channel>(std::move(socket), peers, kLongestServerMessage)
        ->dial("127.0.0.1:" + std::to_string(port));
}

void Network::every(double seconds, std::function<void()> action) {
    const auto period = std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
    loop_->metronomes.push_back({asio::steady_timer(loop_->context, Clock::now()), period, std::move(action)});
    loop_->metronomes.back().wait();
}

void Network::run() { loop_->context.run(); }
void Network::stop() { loop_->context.stop(); }

}  // namespace quake
