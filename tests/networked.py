"""The command line on a computer whose home network is a second loopback address."""

LAN_ADDRESS = "127.0.0.2"

if __name__ == "__main__":
    import runpy

    from chieubai.server import network

    network.lan_addresses = lambda: [LAN_ADDRESS]
    runpy.run_module("chieubai", run_name="__main__")
