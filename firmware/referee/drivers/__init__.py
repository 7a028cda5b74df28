"""The chips and parts around the ESP32."""
