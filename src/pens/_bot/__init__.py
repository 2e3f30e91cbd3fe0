"""What a bot is: the class that every strategy extends, its reflexes, and its errors."""
