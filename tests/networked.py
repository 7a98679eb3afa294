"""Runs the command line as if this computer's home-network address were a second loopback address."""

LAN_ADDRESS = "127.0.0.2"

if __name__ == "__main__":
    from chieubai.server import network
    from tests.playable import main

    network.lan_addresses = lambda: [LAN_ADDRESS]
    main()
